export interface Assignment {
  readonly name: string;
  readonly value: string;
  /** As written, for the variables and files that the value is made from. */
  readonly command: string;
}

export interface Loading {
  /** Resolved. */
  readonly file: string;
  /** Whether it replaces variables that are set, as `source` does and `dotenv` does not. */
  readonly overrides: boolean;
}

/** One thing that the command line has done to its environment. */
export type EnvironmentChange = (Assignment | Loading) & {
  /** Whether the programs that the shell starts get it too. */
  readonly isExported: boolean;
  readonly mayBeSkipped: boolean;
  readonly previous: EnvironmentChange | undefined;
};
