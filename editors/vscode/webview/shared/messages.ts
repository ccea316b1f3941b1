// What any page may tell the extension.

export interface SourcePosition {
  line: number;
  character: number;
}

export interface SourceRange {
  start: SourcePosition;
  end: SourcePosition;
}

export interface Place {
  uri: string;
  range: SourceRange;
}

export type CommonMessage = { type: 'ready' } | { type: 'reveal'; place: Place };
