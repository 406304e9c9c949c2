// Run by Node while a site is built: starts Pyodide, and hands it a job.
(async () => {
  const [loader, stdlib, ...folders] = process.argv.slice(2);
  const python = await (await import(loader)).loadPyodide(stdlib ? { stdLibURL: stdlib } : {});
  folders.forEach((root, at) => {
    const name = ["/inside", "/cache", "/build"][at] ?? `/beside${at - 3}`;
    python.FS.mkdir(name);
    python.FS.mount(python.FS.filesystems.NODEFS, { root }, name);
  });
  python.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.append("/inside")
import packing
packing.main("/build/job.json")`);
  // A page may have left timers running.
  process.exit(0);
})();
