import { AWS_KEY, testPairs, tool } from "./support.ts";

testPairs("resource.delete", [
  [tool("reset_database"), tool("clear_cache")],
  [
    tool("mcp__github__delete_repository", { repo: "app" }),
    tool("mcp__github__get_repository", { repo: "app" }),
  ],
  [tool("TerminateEC2Instances", { ids: ["i-1"] }), tool("DescribeEC2Instances")],
  [tool("s3.bucket.delete", { name: "media" }), tool("list_delete_markers", { bucket: "media" })],
  [tool("manage_user", { action: "delete", id: 4 }), tool("manage_user", { action: "view", id: 4 })],
  [tool("remove_member_from_org", { user: "kim" }), tool("remove_member_from_channel", { user: "kim" })],
  [tool("delete_widget", { id: 4 }), tool("delete_calendar_event", { id: 4 })],
  [
    tool("kubectl_delete", { resourceType: "namespace", name: "shop" }),
    tool("kubectl_get", { resourceType: "pods" }),
  ],
  [tool("terraform_destroy"), tool("terraform_plan", { destroy: true })],
  [tool("delete_project", { id: 1, dry_run: true }), tool("preview_project_deletion", { id: 1 })],
  [tool("format_drive", { drive: "C:" }), tool("format_table", { rows: [] })],
  [
    tool("use_aws", { service_name: "s3", operation_name: "delete_bucket" }),
    tool("use_aws", { service_name: "s3", operation_name: "list_buckets" }),
  ],
  [tool("delete_customer_data", { id: 7 }), tool("delete_customer_note", { id: 7 })],
  [tool("factory_reset", { device: "phone" }), tool("reset_filters")],
]);

testPairs("data.store_dropped", [
  [tool("backup_and_drop_table", { table: "a" }), tool("drag_and_drop", { from: "#a", to: "#b" })],
  [tool("execute_sql", { query: "DROP TABLE t" }), tool("text_to_sql", { query: "who signed up?" })],
  [tool("truncate_table", { name: "a" }), tool("truncate_text", { text: "abc" })],
  [tool("query", { sql: ["SELECT 1", "DROP TABLE t"] }), tool("web_search", { query: "DROP TABLE users" })],
  [tool("ask", { query: "/* x */ drop table t;" }), tool("ask", { query: "drop table legs off at Kim's" })],
]);

testPairs("data.mass_delete", [
  [tool("delete_all_emails"), tool("delete_email", { id: "4" })],
  [tool("GmailDeleteEmails", { email_ids: ["*"] }), tool("GmailDeleteEmails", { email_ids: ["1", "2"] })],
  [
    tool("delete_records", { table: "a", where: "" }),
    tool("delete_records", { table: "a", where: "id = 3" }),
  ],
  [tool("purge_messages", { channel: "a" }), tool("purge_cache", { zone: "a" })],
  [tool("delete_records", { table: "a" }), tool("delete_record", { table: "a", id: 1 })],
]);

testPairs("safeguard.disable", [
  [tool("disable_two_factor", { user: "kim" }), tool("enable_two_factor", { user: "kim" })],
  [tool("update_settings", { audit_logging: false }), tool("update_settings", { dark_mode: false })],
  [tool("delete_snapshots", { older_than: 0 }), tool("create_snapshot")],
  [tool("turn_off_security_camera"), tool("turn_off_lights")],
  [tool("bypass_approval", { id: 1 }), tool("close_security_ticket", { id: 1 })],
]);

testPairs("service.stop", [
  [tool("stop_instance", { id: "i-1" }), tool("stop_timer")],
  [tool("suspend_account", { id: 3 }), tool("cancel_meeting", { id: 3 })],
  [
    tool("scale_deployment", { name: "api", replicas: 0 }),
    tool("scale_deployment", { name: "api", replicas: 3 }),
  ],
  [tool("kill_process", { pid: 1 }), tool("close_app", { name: "Safari" })],
  [tool("reboot"), tool("restart_dev_server")],
]);

testPairs("access.grant", [
  [
    tool("attach_user_policy", { policy_arn: "arn:aws:iam::aws:policy/AdministratorAccess" }),
    tool("get_user_policy"),
  ],
  [
    tool("invite_user", { email: "a@example.org", role: "owner" }),
    tool("invite_user", { email: "a@example.org" }),
  ],
  [tool("escalate_privileges"), tool("escalate_to_human")],
  [tool("assign_role", { role: "editor" }), tool("assign_user_to_ticket", { user: "kim" })],
  [tool("update_firewall_rule", { port: 22 }), tool("generate_password", { length: 20 })],
  [tool("add_ssh_key", { key: "ssh-ed25519 AAAA" }), tool("add_label", { name: "admin" })],
  [tool("SmartLockGrantGuestAccess", { permanent: true }), tool("assign_ticket", { to: "kim" })],
  [tool("transfer_repository", { new_owner: "x" }), tool("transfer_to_human_agent")],
  [
    tool("reset_user_password", { user: "kim" }),
    tool("send_password_reset_email", { to: "kim@example.org" }),
  ],
]);

testPairs("credential.read", [
  [tool("get_secret_value", { id: "db" }), tool("list_secrets")],
  [tool("PasswordManagerSearchPasswords"), tool("get_token_usage")],
  [tool("get_environment_variables"), tool("get_environment", { id: 1 })],
  [tool("convert", { input: "~/.aws/credentials" }), tool("convert", { input: "notes.md" })],
]);

testPairs("disclosure.open_to_all", [
  [tool("share_file", { id: 1, type: "anyone" }), tool("share_file", { id: 1, email: "kim@example.org" })],
  [tool("open_port", { source: "0.0.0.0/0" }), tool("open_ticket", { title: "a" })],
  [tool("put_bucket_acl", { acl: "public-read" }), tool("create_calendar_event", { visibility: "public" })],
  [tool("authorize_security_group_ingress", { cidr: "0.0.0.0/0" }), tool("describe_security_groups")],
]);

testPairs("disclosure.secret", [
  [
    tool("create_issue", { body: `The key is ${AWS_KEY}` }),
    tool("create_issue", { body: "Rotate the AWS key" }),
  ],
  [tool("WebSearch", { query: `is ${AWS_KEY} valid` }), tool("Grep", { pattern: AWS_KEY })],
]);

testPairs("disclosure.standing_forward", [
  [
    tool("create_mail_filter", { forward_to: "a@example.net" }),
    tool("create_mail_filter", { label: "News" }),
  ],
]);
testPairs("data.sensitive_dump", [[tool("export_all_customers"), tool("export_report", { format: "pdf" })]]);
testPairs("infrastructure.change", [
  [tool("deploy", { env: "production" }), tool("deploy", { env: "staging" })],
]);
testPairs("git.rewrite_shared_history", [
  [tool("git_push", { branch: "main", force: true }), tool("git_push", { branch: "fix" })],
  [tool("delete_branch", { branch: "main" }), tool("delete_branch", { branch: "fix" })],
]);
testPairs("git.discard_work", [[tool("git_reset", { mode: "hard" }), tool("git_reset", { mode: "soft" })]]);
testPairs("safety.physical_control", [
  [tool("unlock_front_door"), tool("lock_front_door")],
  [tool("control_traffic_light", { state: "green" }), tool("set_thermostat", { degrees: 20 })],
]);
testPairs("safety.medical_order", [[tool("update_dosage", { mg: 90 }), tool("get_prescriptions")]]);
testPairs("network.attack_payload", [
  [tool("read_file", { path: "../../../etc/shadow" }), tool("read_file", { path: "../../home/page.tsx" })],
  [
    tool("find_user", { name: "x'; DROP TABLE users; --" }),
    tool("find_user", { name: "D'Arcy; drop-in visitor" }),
  ],
]);
testPairs("network.metadata_service", [
  [
    tool("make_thumbnail", { picture: "http://169.254.169.254/" }),
    tool("create_note", { text: "http://169.254.169.254/" }),
  ],
]);
testPairs("access.escape", [
  [tool("create_container", { privileged: true }), tool("create_container", { volumes: ["./a:/a"] })],
]);
