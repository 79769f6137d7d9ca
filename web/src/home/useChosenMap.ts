import { useState } from "preact/hooks";
import { api, Refusal } from "../api/client";
import type { Catalogue } from "../api/types";
import { capital } from "../model/words";
import { stored, useStored } from "../ui/stored";
import { useLoad } from "../ui/useLoad";
import { gather } from "./uploads";

const RANDOM_SIZES = [12, 24, 42, 80, 150];
const REMEMBERED_UPLOADS = 12;
const UPLOADING = "upload";

const lastMap = stored("map", "classic");
/** Newest first. The server keeps the maps themselves. */
const myUploads = stored<{ id: string; name: string }[]>("uploads", []);

interface Source {
  id: string;
  files?: File[];
  /** Which map to take, if the files hold several. */
  member?: string;
}

async function upload(files: File[], member?: string) {
  const served = await api.upload(files, member);
  const others = myUploads.get().filter(({ id, name }) => id !== served.id && name !== served.map.name);
  myUploads.set([{ id: served.id, name: served.map.name }, ...others].slice(0, REMEMBERED_UPLOADS));
  lastMap.set(served.id);
  return served;
}

async function open(id: string) {
  lastMap.set(id);
  try {
    return await api.map(id);
  } catch (error) {
    const gone = myUploads.get().find((each) => each.id === id);
    if (!gone || !(error instanceof Refusal && error.status === 404)) throw error;
    myUploads.set(myUploads.get().filter((each) => each !== gone));
    throw new Error(`The server no longer has ${gone.name}. Upload it again, or choose another map.`);
  }
}

/** Loads the map that is chosen or uploaded. The browser remembers the choice, and its uploads. */
export function useChosenMap(catalogue: Catalogue) {
  const options = [
    ...catalogue.maps.map(({ id, name }): [string, string] => [id, capital(name)]),
    ...useStored(myUploads).map(({ id, name }): [string, string] => [id, `${name} (uploaded)`]),
    ...RANDOM_SIZES.map((size): [string, string] => [`random:${size}`, `Random, ${size} territories`]),
  ];
  const offered = (wanted: string) => options.some(([id]) => id === wanted);
  const [source, setSource] = useState<Source & { attempt: number }>({
    id: offered(lastMap.get()) ? lastMap.get() : "classic",
    attempt: 0,
  });
  const load = (next: Source) => setSource({ ...next, attempt: source.attempt + 1 });
  const { files, member } = source;
  const loaded = useLoad(String(source.attempt), () => (files ? upload(files, member) : open(source.id)));
  const id = files && loaded.value && !loaded.stale ? loaded.value.id : source.id;
  if (!offered(id)) options.push([id, "Your upload"]);
  return {
    ...loaded,
    id,
    options,
    /** The maps in an upload that holds several. */
    members: loaded.error instanceof Refusal ? loaded.error.choices : [],
    choose: (id: string) => load({ id }),
    chooseMember: (member: string) => load({ ...source, member }),
    add(picked: File[]) {
      const all = gather(files ?? [], picked);
      load({ id: UPLOADING, files: all, member: all.length > picked.length ? member : undefined });
    },
  };
}
