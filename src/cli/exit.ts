/**
 * Ends the process once its output is written. Node cannot exit while a request to a hung mount holds one of its
 * threads, and a host runs the tool when its hook does not end. So such a process is replaced, or else killed.
 */
export function exitAfter(output: string): void {
  process.stdout.write(output, () => {
    if (process.getActiveResourcesInfo().some((resource) => resource.startsWith("FSReq"))) {
      const ending = `process.exitCode = ${process.exitCode ?? 0}`;
      if (process.platform !== "win32")
        process.execve?.(process.execPath, [process.execPath, "--eval", ending], {});
      process.kill(process.pid, "SIGKILL");
    }
    process.exit();
  });
}
