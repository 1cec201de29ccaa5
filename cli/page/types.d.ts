// SPDX-License-Identifier: GPL-2.0-or-later
// What the page is given. cli/html/ writes it, and part_tables.h there lists the
// columns of each table.

// The number of a table's element.
type TableId = number;

// A figure in the new run and in the base, which is 0 without one.
type Pair = [number, number];

interface Tables {
  functions: TableId;
  arcs: TableId;
  lines: TableId;
  lineCalls: TableId;
}

interface Part {
  process: number;
  number: number;
  thread: number;
  processName: string;
  partName: string;
  threadName: string;
  totals: number[];
  plain: Tables;
  hidden: Tables;
  stacks?: TableId;
  nodeCount: number;
  instructions?: TableId;
  transfers?: TableId;
  // JSON: a MissTable.
  misses?: TableId;
}

interface DataRow {
  kind: string;
  name: string;
  title: string;
  file: string;
  line: number;
  type: string | null;
  typeFrom: string | null;
  size: number;
}

interface MissTable {
  lineSize: number;
  rows: DataRow[];
  // Row, offset, size and name.
  fields: [number, number, number, string][];
  // Row, offset, function, bytes loaded, bytes unused, and then each recorded event.
  costs: number[][];
}

// Its address, length, function, file, line and text, and the target of its jump or 0.
type Instruction = [number, number, number, number, number, string, number];

interface Routine {
  function: number;
  object: number;
  // The functions that have code in it.
  members: number[];
  // Why it has no listing, or the number of the element that holds its instructions.
  refusal?: string;
  listing?: TableId;
}

interface Run {
  name: string;
  isIncomplete: boolean;
  // How many have been added up in PeakBytes.
  peaks: number;
  // Its costs are in units of 10^-decimals.
  decimals: number;
  hasCalls: boolean;
  parts: Part[];
  routines: Routine[];
  hasInstructions: boolean;
}

interface SourceFile {
  state: "found" | "newer" | "missing" | "changed" | "private";
  // JSON: the text of each embedded line, by its number.
  lines?: TableId;
}

// cli/html/timeline_data.h lists the columns of its tables.
interface TimelineData {
  work: number;
  criticalPath: number;
  threshold: number;
  caveat: string;
  // Of the mutex that is held longest.
  lockName: string | null;
  lockHeld: number;
  doubts: string[];
  lanes: { title: string; work: number; critical: number }[];
  calls: TableId;
  stretches: TableId;
  reasons: string[];
  syscalls: TableId;
  syscallNames: string[];
}

interface PageData {
  title: string;
  command: string;
  firstView: string;
  hiding: { title: string; isOn: boolean; isComplete: boolean };
  // The weights say for each run how much each of its recorded events counts.
  metrics: { name: string; description: string | null; weights: number[][] }[];
  runs: Run[];
  // A function's key in addresses, its file and object, whether the switch hides it, its name unless
  // that is its first caption, and its captions from the longest to the shortest.
  functions: [string, number, number, number, string | null, ...string[]][];
  paths: string[];
  shortPaths: string[];
  hasSource: boolean;
  // For each run, by path. Empty without source.
  sources: Record<number, SourceFile>[];
  // With a base. Each row has a function, an old file and line, a LineFate, and a new file and line.
  linePairs?: TableId;
  timeline?: TimelineData;
}

declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: string);
}
