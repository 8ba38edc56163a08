import { wordSet } from "../../../text/language/words.ts";

/** The parts of Python's and Node's own libraries that scripts commonly import or run. */
const STANDARD = wordSet(`
  __future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar cProfile codecs collections
  compileall concurrent configparser contextlib copy csv ctypes dataclasses datetime decimal difflib dis doctest email ensurepip
  enum errno fcntl filecmp fileinput fnmatch fractions functools gc getopt getpass gettext glob gzip hashlib heapq hmac html http
  importlib inspect io ipaddress itertools json keyword locale logging lzma math mimetypes multiprocessing numbers operator
  optparse os pathlib pdb pickle pkgutil platform pprint py_compile pydoc queue random re secrets select shlex shutil signal site
  socket sqlite3 ssl stat statistics string struct subprocess sys sysconfig tarfile tempfile textwrap threading time timeit token
  tokenize tomllib traceback types typing unicodedata unittest urllib uuid venv warnings weakref xml zipfile zlib
  assert buffer child_process crypto events fs https module path process readline stream url util
`);

export function isStandardModule(name: string): boolean {
  return STANDARD.has(name.split(".", 1)[0] ?? "");
}
