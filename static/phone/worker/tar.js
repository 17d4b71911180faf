// Unpacks the plain ustar archives of scorekeeper/phone/site/archives.py into Python's file system.
const BLOCK = 512;
const decoder = new TextDecoder();

export function unpack(FS, buffer) {
  const text = (at, length) => decoder.decode(new Uint8Array(buffer, at, length)).split("\0", 1)[0];
  const folders = new Set();
  for (let at = 0, name; (name = text(at, 100)); ) {
    const prefix = text(at + 345, 155);
    const path = prefix ? `/${prefix}/${name}` : `/${name}`;
    const size = parseInt(text(at + 124, 12), 8);
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    // With canOwn a file is a view of the archive, not a copy.
    const file = FS.create(path, 0o644);
    file.stream_ops.write({ node: file }, new Uint8Array(buffer, at + BLOCK, size), 0, size, 0, true);
    // Bytecode is only used if its source has the time that it had when compiled.
    file.mtime = 0;
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
}
