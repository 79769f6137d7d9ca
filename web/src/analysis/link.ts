// A position in a link: its file without the comments, deflated, in base64url. The file has a version, so the link needs none.

import { fromBase64url, toBase64url } from "../model/base64url";

/** The most that the server reads of a file. */
const MOST_BYTES = 256 << 10;

const through = (bytes: BlobPart, stream: CompressionStream | DecompressionStream) =>
  new Blob([bytes]).stream().pipeThrough(stream);

export async function packed(file: string): Promise<string> {
  const bare = file.replace(/^(#.*)?\n/gm, "");
  return toBase64url(await new Response(through(bare, new CompressionStream("deflate"))).arrayBuffer());
}

export async function unpacked(code: string): Promise<Blob> {
  try {
    const reader = through(fromBase64url(code), new DecompressionStream("deflate")).getReader();
    let file = new Blob();
    for (let part = await reader.read(); !part.done && file.size <= MOST_BYTES; part = await reader.read()) {
      file = new Blob([file, part.value]);
    }
    return file;
  } catch {
    throw new Error("This link is damaged or cut short. Ask for it again, or for the position file.");
  }
}
