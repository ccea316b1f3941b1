// What the module asks about files, as server/system/file_system.hpp has it. Each place is a URI.

export const fileKinds = { missing: 0, regular: 1, folder: 2, link: 3, other: 4 } as const;
export type FileKind = (typeof fileKinds)[keyof typeof fileKinds];

export interface FileStatus {
  readonly kind: FileKind;
  readonly isLink: boolean;
  readonly size: number;
  readonly time: number;
}

export interface FolderEntry {
  readonly name: string;
  readonly kind: FileKind;
}

export const missingFile: FileStatus = { kind: fileKinds.missing, isLink: false, size: 0, time: 0 };

/** All but `hasFilesAt` may throw, with the system's reason as the message. */
export interface Files {
  hasFilesAt(uri: string): boolean;
  statusOf(uri: string): FileStatus;
  realPlace(uri: string): string;
  entriesOf(uri: string): readonly FolderEntry[];
  bytesOf(uri: string, most: number): Uint8Array;
}
