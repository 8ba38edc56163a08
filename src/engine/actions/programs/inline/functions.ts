// The names of library functions in Python, JavaScript, Perl, Ruby and PHP, by what they do.

export const RUNS =
  /(?:^|\.)(?:system|popen3?|execSync|execFile(?:Sync)?|spawn(?:Sync)?|shell_exec|passthru|check_(?:call|output)|getoutput|Popen|execv?p?|execl|execa(?:Sync|Command)?|getstatusoutput|exec_command|create_subprocess_(?:shell|exec))$|^(?:subprocess|sp)\.(?:run|call)$|^os\.execute$|^qx$|^(?:zx|execa|[Bb]un)\.\$$/;
export const EVALUATES =
  /^(?:eval|exec|Function|instance_eval|builtins\.(?:eval|exec)|vm\.run\w+|pickle\.loads)$/;
export const FETCHES =
  /(?:^|\.)(?:urlopen|urlretrieve|fetch|Request)$|^(?:requests|httpx|axios|https?)\.\w+$|^Net\.HTTP|^\.(?:get|request)$/;
export const DECODES =
  /b(?:64|32|85)decode|decode64|base64_decode|decode_base64|atob|fromhex|unhexlify|decompress|marshal|codecs\.decode|Buffer\.from/;
export const DELETES_TREE =
  /(?:^|\.)(?:rmtree|remove_tree|removedirs|rm_rf?|remove_(?:dir|entry\w*)|rimraf(?:\.?[sS]ync)?|removeSync|emptyDirSync)$/;
export const DELETES =
  /(?:^|\.)(?:unlink(?:Sync)?|rm(?:dir)?(?:Sync)?|rm_f)$|^(?:os|Deno)\.remove(?:Sync)?$|^File\.delete$|^fs-extra\.(?:remove|emptyDir)$/;
export const TRUNCATES = /^(?:os|Deno|File|fs(?:\.promises)?)\.truncate(?:Sync)?$/;
export const OPENS =
  /^(?:open|(?:io|os|codecs|gzip|builtins)\.open|fs\.(?:promises\.)?open(?:Sync)?|fileinput\.input|File\.open|fopen)$/;
export const READS =
  /(?:^|\.)(?:readFile(?:Sync)?|read_text|read_bytes|readTextFile|file_get_contents|createReadStream|read_csv|read_json)$|^(?:File|IO)\.read/;
export const WRITES =
  /(?:^|\.)(?:(?:write|append)File(?:Sync)?|write_text|write_bytes|file_put_contents|createWriteStream)$|^File\.write$/;
export const QUERIES = /\.(?:execute(?:script|many)?|query|exec|raw|\$executeRaw\w*)$/;
export const SQL = /^\s*(?:drop|delete|truncate|update|alter|grant)\s/i;
/** Methods of data stores' and clouds' libraries. */
export const DESTROYING_METHOD =
  /\.(?:(?:delete|drop|destroy|purge|terminate|flush|truncate)_?(?:all|many|index|objects?|buckets?|tables?|database|db\w*|collection|instances|cluster|stack|queue))$|\.objects\.delete$|\.clearObjects$/i;
export const SOCKET = /socket|^net\.(?:connect|createConnection)|fsockopen|^\.connect$/i;
export const CONNECTS = /connect(?!_ex)|fsockopen|TCPSocket|TCPServer|accept|dup2|INET$/;
export const WIRES_SHELL = /dup2|pty\.spawn|(?:^|\.)(?:exec|spawn|popen|system)$|subprocess|proc_open/;
export const SYSTEM_MODULE = /^(?:os|shutil|subprocess|__import__|__builtins__)$/;
export const PRINTS = /^(?:print|console\.log|pprint\.pprint)$/;

/** The methods of a path object, which work on the path and not on their arguments. */
export const PATH_METHOD = /\.(?:(?:read|write)_(?:text|bytes)|unlink|rmdir|open|chmod)$/;
export const DOWNLOADS = /urlretrieve$/;
export const LINKS = /^os\.(?:sym)?link$|\.(?:sym)?linkSync$/;
export const ARCHIVE_LIBRARY = /^(?:zipfile|tarfile|ZipFile|shutil\.make_archive)/;
export const PACKS = /\.(?:write|add|make_archive)$/;
export const SENDS_RAW = /\.(?:stor(?:binary|lines)|sendmail|send_message|sendall|sendto)$/;
export const KILLS = /\.(?:kill|terminate|killpg)$/;
export const COPIES = /^(?:shutil\.copy\w*|FileUtils\.cp\w*)$|\.(?:copyFile|cp)(?:Sync)?$/;
export const COPIES_TREE = /^shutil\.copytree$/;
export const EXISTS = /\.(?:exists(?:Sync)?|is_?file)$/;
export const MOVES =
  /^(?:shutil\.move|os\.(?:rename|replace)|File\.rename|FileUtils\.mv)$|\.renameSync$|^fs\.(?:promises\.)?rename$/;
export const SETS_ATTRIBUTES = /(?:^|\.)(?:chmod|chown)(?:Sync)?$/;
/** Through these, any method that begins with a destroying verb reaches a cloud. */
export const CLOUD_LIBRARY = /^(?:boto3|googleapiclient|google\.cloud|azure|kubernetes|stripe)\b/;
export const CLOUD_DELETION = /\.(?:delete|terminate|destroy|purge|deregister)(?:_\w+)?$/;
