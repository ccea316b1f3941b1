// What the server says of a what-if, as docs/protocol.md describes it.

export interface WhatIf {
  readonly from?: string | undefined;
  readonly set: Readonly<Record<string, string>>;
  readonly player?: string | undefined;
}

export interface WhatIfState extends WhatIf {
  readonly story: string;
  /** `from`, as every script of the story takes it. */
  readonly place?: string;
  readonly notes: readonly string[];
}

export interface Key {
  readonly name: string;
  readonly type: string;
  readonly start?: string;
  readonly choices: readonly string[];
  readonly doc?: string;
}

export interface Scene {
  readonly anchor: string;
  readonly title: string;
  readonly from: string;
  readonly script?: string;
}

export interface WhatIfOptions {
  readonly current: WhatIfState;
  readonly scenes: readonly Scene[];
  readonly keys: readonly Key[];
  readonly players: readonly string[];
}
