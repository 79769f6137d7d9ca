// A position in a link: its file without the comments, deflated, in base64url. The file has a version, so the link needs none.

/** The most that the server reads of a file. */
const MOST_BYTES = 256 << 10;

const through = (bytes: BlobPart, stream: CompressionStream | DecompressionStream) =>
  new Blob([bytes]).stream().pipeThrough(stream);

export async function packed(file: string): Promise<string> {
  const bare = file.replace(/^(#.*)?\n/gm, "");
  const bytes = new Uint8Array(await new Response(through(bare, new CompressionStream("deflate"))).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

export async function unpacked(code: string): Promise<Blob> {
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
    const reader = through(bytes, new DecompressionStream("deflate")).getReader();
    let file = new Blob();
    for (let part = await reader.read(); !part.done && file.size <= MOST_BYTES; part = await reader.read()) {
      file = new Blob([file, part.value]);
    }
    return file;
  } catch {
    throw new Error("This link is damaged or cut short. Ask for it again, or for the position file.");
  }
}
