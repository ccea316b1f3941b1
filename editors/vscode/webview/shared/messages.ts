// What any page and the extension exchange.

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

export interface Reveal {
  type: 'reveal';
  place: Place;
  /** The writer asked to go and edit there. Otherwise the page keeps the focus. */
  toEdit: boolean;
}

export type CommonMessage = { type: 'ready' } | Reveal;

export interface Envelope<Message> {
  message: Message;
  /** Only a page can give the editor something to keep with its tab. */
  kept: unknown;
}
