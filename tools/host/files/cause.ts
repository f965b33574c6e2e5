/** A failure of the file system in words, without the name of the call or of a draft. */

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EBUSY: "another program is using it",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it is over the system's limit on the size of a file",
  EISDIR: "this is a folder, not a file",
  ELOOP: "its links lead in a circle",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "there is no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is a file, not a folder",
  EPERM: "the system does not permit it",
  EROFS: "the disk is read-only",
};

export function causeOf(error: unknown): string {
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? "";
  if (Object.hasOwn(CAUSES, code)) return `${CAUSES[code]} (${code})`;
  return error instanceof Error ? error.message : String(error);
}
