// The record files that were opened last, kept in the browser's database so that they outlast a reload.

/** Tells one opening of a file from another. */
export interface Opening {
  name: string;
  time: number;
}

const MOST_KEPT = 5;
const FILES = "files";

/** The last file opened on this page, which is there even where storage is refused. */
let latest: { opening: Opening; file: Blob } | undefined;

/** Runs one transaction, and returns the result of the request that it names once all is written. */
function transact<T>(mode: IDBTransactionMode, use: (files: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open("sortie.records", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  }).then((database) =>
    new Promise<T>((resolve, reject) => {
      const transaction = database.transaction(FILES, mode);
      const request = use(transaction.objectStore(FILES));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    }).finally(() => database.close()),
  );
}

export function openFile(file: File): Opening {
  latest = { opening: { name: file.name, time: Date.now() }, file };
  return latest.opening;
}

export async function fileOf({ time }: Opening): Promise<Blob> {
  if (latest?.opening.time === time) return latest.file;
  const bytes = await transact<ArrayBuffer | undefined>("readonly", (files) => files.get(time)).catch(() => undefined);
  if (!bytes) throw new Error("This browser no longer has it: choose it again.");
  return new Blob([bytes]);
}

/** Keeps a file in place of the oldest, if the browser lets it. Returns a copy, which no change on the disk can spoil. */
export async function keep(opening: Opening, file: Blob): Promise<Blob> {
  if (!(file instanceof File)) return file;
  const bytes = await file.arrayBuffer();
  await transact("readwrite", (files) => {
    const times = files.getAllKeys();
    times.onsuccess = () => {
      for (const time of times.result.slice(0, 1 - MOST_KEPT)) files.delete(time);
    };
    return files.put(bytes, opening.time);
  }).catch(() => undefined);
  const copy = new Blob([bytes]);
  if (latest?.file === file) latest.file = copy;
  return copy;
}
