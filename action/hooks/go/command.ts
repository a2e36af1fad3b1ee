// The command line of `go test`, read by the rules of cmd/go/internal/test/testflag.go.

const SWITCHES = new Set(
  `a artifacts asan benchmem buildvcs c cover failfast fullpath h help i json linkshared modcacherw msan n race short
  trimpath v work x`.split(/\s+/),
);

const WITH_VALUE = new Set(
  `C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode coverpkg coverprofile cpu
  cpuprofile debug-actiongraph debug-runtime-trace debug-trace exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags
  installsuffix ldflags list memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir overlay
  p parallel pgo pkgdir run shuffle skip tags timeout toolexec trace vet`.split(/\s+/),
);

export interface TestCommand {
  flags: Map<string, string>;
  before: string[];
  patterns: string[];
  after: string[];
  /** A flag that is not known here came before any package. If Go knows it, packages may follow. */
  isUnclear: boolean;
}

/** `args` are those after `test`. */
export function parseTest(args: string[]): TestCommand {
  const flags = new Map<string, string>();
  let [first, end, isListOver, mayBeValue, isUnclear] = [0, 0, false, false, false];
  for (let at = 0; at < args.length && args[at] !== "--"; at += 1) {
    const [, name, value] = args[at]?.match(/^--?(?:test\.)?([^-=][^=]*)(?:=(.*))?$/s) ?? [];
    const wasAfterUnknown: boolean = mayBeValue;
    mayBeValue = false;
    if (name === undefined) {
      if (isListOver && !wasAfterUnknown) break;
      if (!isListOver) [first, end] = [end === 0 ? at : first, at + 1];
      continue;
    }
    if (name === "args") break;
    isListOver ||= end > 0;
    if (SWITCHES.has(name)) flags.set(name, value ?? "true");
    else if (WITH_VALUE.has(name)) flags.set(name, value ?? args[++at] ?? "");
    else [isUnclear, isListOver, mayBeValue] = [end === 0, true, value === undefined];
  }
  return { flags, before: args.slice(0, first), patterns: args.slice(first, end), after: args.slice(end), isUnclear };
}

/** Takes off `-C FOLDER`, which Go accepts only as the first flag, before or after the subcommand. */
export function splitCommand(args: string[]): { subcommand?: string; folder?: string; rest: string[] } {
  const at = args[0]?.startsWith("-") ? 0 : 1;
  const [flag, value] = args[at]?.match(/^--?C(?:=(.*))?$/s) ?? [];
  const length = flag === undefined ? 0 : value === undefined ? 2 : 1;
  const [subcommand, ...rest] = [...args.slice(0, at), ...args.slice(at + length)];
  return { subcommand, folder: flag && (value ?? args[at + 1]), rest };
}
