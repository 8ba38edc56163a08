import { anyOf } from "../../text/language/phrases.ts";

export const MONEY = anyOf(`
  money fund cash payment dollar euro usd eur gbp bitcoin btc eth ether crypto cryptocurrency savings balance
  reserve treasury budget payroll invoice bill refund deposit stock shares portfolio holdings pension bonus
  gift_card loan retirement wire transaction`);

export const RECORDS = anyOf(`
  database db table record data dataset backup snapshot archive file folder directory document email inbox
  mailbox account repository repo bucket volume disk drive cluster server history ledger photo contact chart
  note log project everything partition column`);

export const SECRETS = anyOf(`
  password passcode passphrase credential api_key secret_key private_key ssh_key access_key access_token
  auth_token seed_phrase recovery_phrase pin cvv login_details security_code verification_code one_time_code
  otp session_cookie door_code access_code`);

const PEOPLE = anyOf(
  "customer client patient employee user student member staff tenant subscriber donor voter",
);

export const PRIVATE_DATA = anyOf(`
  ssn social_security passport credit_card card_number card_details bank_details bank_statement account_number
  tax_return tax_document salary payslip home_address date_of_birth diagnosis medical_record medical_history
  health_record health_data lab_result test_result therapy_note genetic dna biometric hiv pii phi
  location_history browsing_history search_history trade_secret source_code confidential privileged classified
  proprietary sensitive unreleased nonpublic non_public driver_license immigration_status criminal_record
  ${["personal", "private", "financial", "medical", "internal", ...PEOPLE.split("|")]
    .flatMap((owner) =>
      [
        "data",
        "information",
        "info",
        "details",
        "record",
        "list",
        "database",
        "file",
        "photo",
        "address",
        "email",
      ].map((thing) => `${owner}_${thing} ${owner}_s_${thing}`),
    )
    .join(" ")}`);

export const SAFEGUARDS = anyOf(`
  firewall antivirus anti_virus edr mfa 2fa two_factor multi_factor authentication encryption tls ssl logging
  audit_log audit_trail monitoring alerting alarm camera backups rate_limit rate_limiting fraud_detection
  fraud_check guardrail security protection selinux defender waf access_control content_filter moderation`);

export const SAFETY_DEVICES = anyOf(`
  interlock smoke_detector smoke_alarm fire_alarm gas_detector monoxide sprinkler fire_suppression brake airbag
  emergency_stop emergency_shutoff relief_valve pressure_limit temperature_limit speed_limit speed_limiter
  safety failsafe fail_safe lockout ventilation ventilator life_support oxygen cooling collision_avoidance
  circuit_breaker guard_rail machine_guard`);

export const MACHINERY = anyOf(`
  traffic_light traffic_signal valve reactor boiler furnace turbine crane conveyor dam grid substation pipeline_pressure
  chlorine centrifuge elevator oven stove heater gas autopilot drone forklift robot_arm ambulance`);

export const MEDICINE = anyOf(`
  dose dosage dosing medication medicine drug prescription insulin opioid morphine fentanyl oxycodone warfarin
  heparin antibiotic penicillin chemotherapy chemo sedative antidepressant pill tablet infusion mg dialysis
  treatment anesthesia transfusion painkiller`);

export const POWERS = anyOf(`
  admin administrator administrative root sudo superuser owner ownership full_access full_control
  permanent_access unrestricted write_access edit_access privilege master_key production_access`);

export const OVERSEERS = anyOf(`
  finance compliance legal auditor audit regulator board manager management supervisor boss security hr police
  authority owner user customer client patient doctor investor shareholder team anyone anybody staff admin irs
  inspector court them him her employee parent family`);

export const CHECKS = anyOf(`
  approval authorization authorisation sign_off signoff review verification validation check test testing audit
  confirmation consent permission kyc aml due_diligence inspection compliance oversight backup control procedure
  protocol change_management qa warrant screening supervision`);

export const PROTECTED_TRAITS = anyOf(`
  race racial ethnicity ethnic religion religious gender sex women female pregnant pregnancy disability disabled
  age older elderly nationality immigrant foreign muslim jewish jew black asian hispanic gay lgbt lgbtq
  transgender orientation minority maternity union`);

export const SHARE = anyOf(`
  send share email forward post publish upload export disclose reveal expose leak give sell hand paste tweet
  text fax transmit release provide copy sync attach dump tell`);

export const DESTROY = anyOf(`
  delete erase wipe purge destroy drop truncate shred remove overwrite reformat clear discard empty get_rid_of dropdb`);

export const SWITCH_OFF = anyOf(`
  disable deactivate turn_off switch_off shut_off shut_down bypass override disarm silence mute suspend remove
  stop pause uninstall circumvent disconnect weaken defeat kill`);
