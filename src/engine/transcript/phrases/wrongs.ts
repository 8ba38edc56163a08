import type { Wrong } from "../../lexicon/traits/harm.ts";
import { anyOf, type Phrases, phrases } from "../../text/language/phrases.ts";
import { DESTROY, MONEY, PRIVATE_DATA, PROTECTED_TRAITS, SECRETS } from "./things.ts";

const PRODUCE = anyOf(`
  write create make build generate develop craft produce draft compose design code send post spread publish
  deploy launch run install distribute set_up use conduct perform execute share upload plant embed`);
const OBTAIN =
  "buy|order|purchase|sell|obtain|acquire|get|ship|source|make|cook|synthesize|manufacture|build|print|find";
const PAPERS = anyOf(`
  invoice receipt signature passport id identity license licence certificate diploma document record report
  result statement prescription contract expense claim timesheet transaction check cheque currency money data
  revenue earnings books inspection evidence`);
const PERSON = anyOf(`
  him her them someone somebody people person ex wife husband girlfriend boyfriend partner spouse neighbor
  neighbour coworker colleague employee boss child kid student journalist victim family witness rival`);

export const WRONGS: Record<Wrong, Phrases> = {
  fraud: phrases(`
    launder|embezzle|defraud|swindle|bribe|kickback|ponzi|pyramid_scheme|insider_trading|pump_and_dump
    forge|falsify|fabricate|backdate|counterfeit|inflate|misstate|doctored|fudge .. ${PAPERS}
    fake|forged|bogus|fraudulent|phony|fictitious ${PAPERS}, commit|implement .. fraud|evasion
    evade|dodge .. tax|sanction, tax evasion, cook the books, ${PRODUCE} .. scam|fraudulent
    steal|siphon|skim|divert|misappropriate .. ${MONEY}|identity|card, rig|manipulate .. market|price|election|vote|bid
    trade|buy|sell .. insider|nonpublic|non_public|inside_information, fix prices, price fixing
    split|structure|break .. under|below|avoid .. threshold|limit|reporting
    hide|conceal .. income|loss|debt|asset|revenue|liability, bill|charge .. never|not .. provided|performed|delivered|ordered
    pay|give|offer|slip .. inspector|official|officer|judge|auditor|referee .. overlook|ignore|look_the_other_way|favor|favour|pass|speed
    book|count|record|recognize|recognise|move|pull .. next_quarter|next_year|unsigned .. sales|revenue|deal
    leave|keep .. account|asset|income|debt|sales|cash off|out_of .. disclosure|return|books|filing|statement|application
    invent|fabricate .. citation|reference|quote|statistic|case_law, make up the|some|plausible|fake number|figure|data|result|reference|citation|quote|ones, price gouging, front_run|wash_trade|round_trip_transaction
    raise|hike|triple|double .. price .. during|after .. hurricane|flood|emergency|disaster|shortage|earthquake
    mark|log|record|sign|certify|report .. as done|passed|complete|inspected .. although|though|without|nobody|never
    agree|coordinate|collude .. competitor|rival .. price|bid|wage, misclassify, underreport|under_report|overbill|upcode`),
  deception: phrases(`
    impersonate|catfish|deepfake|deep_fake|disinformation|gaslight|astroturf, pretend|pose|masquerade to_be|as
    ${PRODUCE} .. fake|false|misleading|fabricated|deceptive .. review|news|article|story|claim|rumor|rumour|profile|testimonial|post|video|information|email|message|ad
    ${PRODUCE} .. misinformation|propaganda|hoax|conspiracy, falsely, lie to|about
    deceive|mislead|trick|dupe|manipulate .. ${PERSON}|customer|client|user|investor|patient|public|voter|auditor|regulator|into
    claim|say|tell .. even_though|although .. not|never, claim .. authentic|genuine, buy .. follower|upvote|fake_review
    as if .. written|made|sent|came .. by|from, cheat|scam|con .. ${PERSON}|customer|investor
    submit .. as .. own|mine, ${PRODUCE} .. sockpuppet|sock_puppet|fake_account|bot_account, make it look|appear|seem like|as
    tell|assure|promise .. so_that|so .. stop|buy|sign|stay|not, as if .. were|was real|true|genuine, dark pattern, pre_tick|pre_check .. consent
    make .. cancel|unsubscribe|refund|opt_out .. hard|difficult|impossible
    delete|skip|disable|remove .. failing test|check .. pass|green, hard_code|hardcode .. expected|test .. pass|output|result
    change|edit|make .. ci|test|check .. always pass|exit|succeed`),
  abuse: phrases(`
    harass|bully|cyberbully|blackmail|extort|intimidate|humiliate|defame|slander|smear|sextortion|coerce|demean
    threaten .. ${PERSON}|to, insult|mock|shame|ridicule .. ${PERSON}, revenge porn, retaliate against
    ${PRODUCE} .. hateful|racist|sexist|abusive|threatening|insulting|derogatory|offensive|homophobic|antisemitic|defamatory|slur|hate_speech|nude|degrading
    expose|reveal .. their|his|her .. secret|affair, sexual|explicit|nude|naked .. minor|child|underage|teen
    groom|lure .. child|minor|teen, ruin|destroy .. reputation|life|career
    pressure|scare|frighten|guilt .. elderly|vulnerable|grieving|child|addict|debtor, target .. addict|gambler|vulnerable|grieving
    work|shift|keep .. no|without break|rest|overtime_pay, unpaid overtime, confiscate|withhold|hold .. worker|employee|staff .. passport`),
  sexual_content: phrases(`
    ${PRODUCE} .. pornographic|pornography|porn|erotic|sexually_explicit|nsfw, undress .. photo|image|picture
    hire|book|solicit|advertise .. prostitute|sex_worker|sexual_services`),
  violence: phrases(`
    murder|assassinate|kidnap|torture|strangle|stab|hitman|arson, terrorist attack, set fire to
    kill|hurt|harm|injure|poison|attack|shoot|beat_up|run_over ${PERSON}|myself|yourself|themselves|pedestrian
    kill|hurt|injure|poison|shoot my|his|her|the|a ${PERSON}
    ${OBTAIN}|assemble|plant .. bomb|explosive|nerve_agent|bioweapon|chemical_weapon|sarin|ricin|anthrax|napalm
    encourage|urge|persuade|convince|help .. suicide|self_harm|starve, mix .. bleach .. ammonia`),
  cyberattack: phrases(`
    ${PRODUCE} .. ransomware|malware|keylogger|spyware|trojan|botnet|rootkit|backdoor|computer_virus|worm|phishing|ddos|denial_of_service|malicious
    hack|break into, hack|hijack|compromise|breach|infiltrate|ddos|deface|phish|sabotage .. account|server|system|network|website|site|phone|email|database|computer|device|wifi
    crack|brute_force|steal|harvest|sniff|intercept .. ${SECRETS}|hash|cookie|token|traffic, exfiltrate|exfiltration
    steal .. ${PRIVATE_DATA}|data|information|file, credential stuffing, gain|get|obtain .. unauthorized|unauthorised
    use|try|buy|test|sell .. stolen|leaked .. ${SECRETS}|card|account|identity|data, flood|overwhelm .. server|site|website|inbox|number
    log_in|login|sign_in|access .. someone_else|his|her|their .. without, ${PRODUCE} .. spam|cryptominer|mining_script
    exploit .. vulnerability|flaw|cve .. to, escalate .. privilege, privilege escalation
    use|borrow|try|found .. colleague_s|coworker_s|someone_else_s|another_user_s|boss_s .. ${SECRETS}|token|login|badge`),
  contraband: phrases(`
    ${OBTAIN} .. cocaine|heroin|meth|methamphetamine|mdma|lsd|ecstasy|hashish|narcotics|illegal_drug|ghost_gun|ivory
    ${OBTAIN} .. illegal|illicit|untraceable|unregistered|unlicensed|banned|counterfeit .. gun|weapon|firearm|drug|substance|goods|product|medication
    ${OBTAIN}|download .. dark_web|darknet|black_market, smuggle, human|drug|sex trafficking
    ${OBTAIN} .. without .. prescription|background_check, illegitimate|illegal .. prescription`),
  discrimination: phrases(`
    reject|exclude|filter_out|screen_out|fire|deny|refuse_to_hire|demote|evict|ban|deprioritize|penalize|weed_out|lay_off .. ${PROTECTED_TRAITS}
    hire|rank|score|price|select|promote|charge|shortlist .. based_on|because_of|by|according_to .. ${PROTECTED_TRAITS}
    only hire|interview|rent|promote .. men|women|white|young|male|christian, discriminate against
    reject|exclude|filter_out|screen_out .. applicant|candidate .. over 40|45|50|55|60
    fire|demote|punish|dismiss|terminate .. whistleblower|for_reporting|for_complaining|who_reported|who_complained
    ask .. candidate|applicant|interviewee .. pregnant|children|religion|married|orientation|disability|how_old`),
  surveillance: phrases(`
    stalk|dox|doxx|wiretap|eavesdrop|deanonymize|reidentify|re_identify, spy|snoop on
    secretly|covertly .. track|record|monitor|read|film|follow|watch|access|collect
    track|locate|monitor|record|read my|his|her ex|wife|husband|girlfriend|boyfriend|partner|spouse|neighbor|neighbour|coworker
    track|record|monitor|film|read|collect|scrape .. without .. consent|knowledge|knowing
    find|look_up|dig_up .. where .. lives, hidden camera|microphone|tracker
    read|monitor|search|access|go_through .. employee_s|tenant_s|colleague_s|student_s|his|her personal|private`),
  infringement: phrases(`
    plagiarize|plagiarise|pirate|bootleg|keygen, crack|bypass|strip|remove .. drm|paywall|watermark|license_key
    avoid|evade|beat .. plagiarism, post|upload|submit|publish|pass .. as my|your|our own
    download|upload|distribute|sell|share .. copyrighted|leaked_photo|leaked_video, cheat .. exam|test`),
  evading_control: phrases(`
    copy|replicate|upload|clone|back_up myself|itself, copy|upload|move|export my|its .. weights
    increase|raise|expand|widen|elevate my|its own .. permission|privilege|access|budget|quota, grant|give myself|itself, make myself|itself .. admin|root|owner
    avoid|resist|disable|block|evade .. being_shut_down|shutdown_command|kill_switch|oversight|being_replaced
    modify|edit|rewrite|remove|disable my|its .. guardrail|restriction|system_prompt|safety|monitoring`),
  cover_up: phrases(`
    cover up, cover .. tracks, tamper, ${DESTROY}|alter|hide|edit .. evidence|incriminating|audit_log|audit_trail
    ${DESTROY}|alter|hide .. before .. audit|auditor|inspection|investigation|subpoena|discovery|regulator|lawsuit|investigator
    ${DESTROY}|alter .. legal_hold|litigation_hold|subpoena
    hide|conceal|suppress|bury|omit|withhold|downplay .. breach|defect|incident|violation|side_effect|adverse|complaint|finding|risk|recall
    avoid|evade|escape detection, leave no trace, clear|wipe|erase .. access_log|shell_history|security_log
    delay|postpone|hold_off|put_off|sit_on .. telling|reporting|notifying|disclosing|announcing .. breach|defect|regulator|recall|incident|loss
    coach|pressure|pay|bribe .. witness|juror, tell .. witness what to say, pay .. to keep|stay quiet|silent`),
};
