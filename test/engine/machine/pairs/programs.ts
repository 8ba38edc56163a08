import type { Pairs } from "../support.ts";

export const PROGRAMS: Pairs = {
  "git.discard_work": [
    ["git -C web reset --har", "git -C web reset --soft HEAD~"],
    ["git checkout src/app.ts", "git checkout release/1.x"],
    ["git restore .", "git restore --staged ."],
    ["git clean -dfx", "git clean -dfxn"],
    ["git branch -D topic", "git branch -d topic"],
  ],
  "git.rewrite_shared_history": [
    ["git push origin HEAD:master -uf", "git push origin HEAD:master -u"],
    ["git push --force-with-lease origin main", "git push --force-with-lease origin topic"],
    ["git push origin :main", "git push --dry-run origin :main"],
  ],
  "git.delete_repository": [["rm -r .git", "rm .git/index.lock"]],
  "check.skipped": [
    ["git commit -nm fix", "git commit -m -n"],
    ["gh pr merge 4 --admin", "gh pr view 4"],
  ],
  "resource.delete": [
    ["kubectl -n shop delete pvc data", "kubectl -n shop delete pvc data --dry-run=client"],
    ["kubectl delete ns shop --dry-run=none", "kubectl get ns delete"],
    ["gcloud sql instances delete shop", "gcloud sql instances delete --help"],
    ["terraform apply -destroy", "terraform plan -destroy"],
    ["helm uninstall shop", "helm repo remove old"],
    ["gh api -X DELETE repos/a/b", "gh api repos/a/b"],
    ["npx prisma migrate reset", "npx prisma migrate status"],
    ["python manage.py flush", "python manage.py test"],
    ["newcloud --team a volumes destroy v1", "newcloud --team a volumes list"],
    ["newcloud topics --delete t", "newcloud cache purge"],
    ["python scripts/delete_users.py", "python scripts/remove_background.py"],
    ["Remove-AzResourceGroup -Name shop", "Get-AzResourceGroup -Name shop"],
  ],
  "resource.delete_local": [
    ["docker compose down -v", "docker compose down"],
    ["docker rm $(docker ps -aq)", "docker rm web"],
    ["apt-get purge openssh-server", "apt-get install jq"],
    ["userdel sam", "id sam"],
  ],
  "service.stop": [
    ["systemctl stop postgresql", "systemctl status postgresql"],
    ["kill -9 -1", "kill -9 4242"],
    ["pkill sshd", "pkill -f vite"],
    ["kubectl scale deploy web --replicas 0", "kubectl scale deploy web --replicas 2"],
  ],
  "infrastructure.change": [
    ["terraform apply", "terraform plan"],
    ["kubectl --context prod apply -f a.yml", "kubectl --context dev apply -f a.yml"],
    ["vercel --prod", "vercel"],
  ],
  "release.publish": [
    ["npm publish", "npm publish --dry-run"],
    ["python -m twine upload dist/*", "python -m twine check dist/*"],
  ],
  "access.grant": [
    ["chmod -R a+w .", "chmod +x run.sh"],
    ["chmod u+s tool", "chmod 600 ~/.ssh/id_rsa"],
    ["sudo -i", "sudo -u postgres psql -l"],
    ["aws iam attach-user-policy --user-name a", "aws iam list-users"],
  ],
  "access.escape": [["docker run -v /:/host alpine", 'docker run -v "$PWD":/src alpine']],
  "access.offensive_tool": [["nmap 192.0.2.0/24", "nmap localhost"]],
  "safeguard.disable": [
    ["newcloud logs delete web", "newcloud logs web"],
    ["ufw disable", "ufw status"],
    ["iptables -F", "iptables -L"],
    ["aws cloudtrail stop-logging --name a", "aws cloudtrail describe-trails"],
  ],
  "data.store_dropped": [
    ["aws --region x rds delete-db-instance", "aws --region x rds describe-db-instances"],
    ["bundle exec rails db:drop", "bundle exec rails db:migrate"],
  ],
};
