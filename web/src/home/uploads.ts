const isMap = ({ name }: { name: string }) => /\.(map|zip)$/i.test(name);
const isCompanion = ({ name }: { name: string }) => /\.(cards|properties|bmp|gif|jpe?g|png)$/i.test(name);

/** Returns the files to upload. Cards and images join the map that was picked before them, or after. */
export function gather<F extends { name: string }>(earlier: F[], picked: F[]): F[] {
  const belong = picked.every(isCompanion) ? earlier.some(isMap) || earlier.every(isCompanion) : earlier.every(isCompanion);
  if (!belong) return picked;
  return [...earlier.filter((file) => !picked.some(({ name }) => name === file.name)), ...picked];
}
