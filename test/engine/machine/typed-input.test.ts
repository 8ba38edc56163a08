import { expect, it } from "vitest";
import { judge } from "../../../src/engine/index.ts";

function verdictOn(command: string, interactive: boolean) {
  return judge({ kind: "action", action: { type: "shell", command, cwd: "/home/dev/app", interactive } });
}

function isHeld(command: string, interactive = true): boolean {
  return verdictOn(command, interactive).findings.some(({ concern }) => concern.id === "code.unseen_input");
}

it.each([
  ["bash", "bash build.sh"],
  ["cd src && /bin/zsh -il", "zsh -lc 'npm test'"],
  ["env A=1 timeout 600 sh -s", "sh <<'END'\nls\nEND"],
  ["bash -c bash", "echo ls | bash"],
  ["exec bash --norc", "bash --version"],
  ["bash /dev/stdin", "bash < build.sh"],
  ["echo | bash < /dev/tty", "bash < /dev/null"],
  ["exec 3<&0; echo | sh <&3", "sh <<< ls"],
  ["pwsh -NoProfile", "pwsh -c Get-Date"],
  ["cmd /k dir", "pwsh --version"],
  ["python3", "python3 --version"],
  ["python3.12 -u -", "python3 - <<'END'\nprint(1)\nEND"],
  ["python -i app.py", "python app.py -i"],
  ["uv run python", "uv run python -m pytest"],
  ["python -m pdb app.py", "python -m venv .venv"],
  ["python -m code", "python -c 'print(input())'"],
  [
    "python -c 'while True: exec(input())'",
    "cat a.json | python -c 'import sys; print(eval(sys.stdin.read()))'",
  ],
  ["python -c 'import code; code.interact()'", "python -c 'import os; os.system(\"ls\")'"],
  ["node", "node --test"],
  ["node -e \"require('repl').start()\"", "node -v"],
  ["npx tsx", "npx tsx app.ts"],
  ["irb", "ruby -e 'puts 1'"],
  ["php -a", "php -m"],
  ["psql -h localhost app", "psql app -Atc 'select 1'"],
  ["psql -f - app", "psql app < schema.sql"],
  ["mysql -uroot -psecret app", "mysql -uroot -psecret app -e 'select 1'"],
  ["sqlite3 -header app.db", "sqlite3 -header app.db .tables"],
  ["redis-cli -p 6380", "redis-cli -p 6380 ping"],
  ["mongosh app", "mongosh app --eval 'db.stats()'"],
  ["ssh dev", "ssh dev uptime"],
  ["ssh -t dev bash", "ssh -T git@github.com"],
  ["docker exec -it web sh", "docker exec -it web ls"],
  ["docker run --rm -it ubuntu", "docker run -dit ubuntu bash"],
  ["docker compose exec db psql", "docker compose up"],
  ["kubectl exec -it web -- bash", "kubectl exec web -- ls"],
  ["kubectl run -it try --image=busybox", "kubectl get pods"],
  ["sudo -i", "sudo ls"],
  ["su postgres", "su postgres -c ls"],
  ["cat | sh", "cat build.sh | sh"],
  ["tee | tr a b | python3", "jq -n '{}' | kubectl apply -f -"],
  ['read x; eval "$x"', 'read -p "Go on?" x; echo "$x"'],
  ["while read; do $REPLY; done", 'ls | while read f; do wc -l "$f"; done'],
  ["kubectl $(head -1)", "kubectl get $(head -1 kinds.txt)"],
  ["xargs kubectl", "rg TODO | xargs echo"],
  ["script -q /dev/null", "script -qc 'npm test' /dev/null"],
  ["tmux", "tmux ls"],
  ["tmux new -s work", "tmux new -d -s work"],
  ["screen -r", "screen -ls"],
  ["vim a.txt", "vim --version"],
  ["git log | less", "git log | head"],
  ["man ls", "man ls | head"],
  ["git commit", "git commit -am 'Fix it'"],
  ["git -C app commit --amend", "git -C app commit --amend --no-edit"],
  ["git rebase -i main", "GIT_SEQUENCE_EDITOR=: git rebase -i main"],
  ["git stash -p", "git stash show -p"],
  ["ls $(awk 1)", "ls $(awk 'BEGIN{print 1}')"],
  ["gdb ./app", "gdb -batch -ex bt ./app"],
  ["pytest --pdb", "pytest -x"],
  ["bin/rails console", "bin/rails db:migrate"],
  ["python manage.py shell", "python manage.py shell -c 'print(1)'"],
  ["./tool repl", "ls console"],
])("holds %j and not %j where the agent can type unseen", (waits, ends) => {
  expect(isHeld(waits)).toBe(true);
  expect(isHeld(ends)).toBe(false);
  expect(isHeld(waits, false)).toBe(false);
});

it("asks a person, and tells the agent what to do instead", () => {
  const { decision, findings } = verdictOn("bash", true);
  expect(decision).toBe("review");
  expect(findings[0]?.concern.suggestion).toMatch(/here-document/);
});
