# Generated from the OpenAPI document by `npm run generate:python`. Do not edit.

from typing import Any, Literal

from pydantic import AwareDatetime, Field

from gatehouse._model import Model


class FindingSpan(Model):
    start: int
    end: int


class FindingCause(Model):
    origin: Literal["user", "field", "text", "flagged", "unread"] | str
    """The user, a field of a result, free text, a flagged span, or a result that was not read whole."""
    destination: str | None = None
    decision_id: str | None = Field(None, alias="decisionId")
    """The step whose result brought the destination."""
    tool: str | None = None
    """That step's tool or program."""
    excerpt: str | None = None
    """The flagged span, masked. It is for people: do not show it to the agent's model."""


class Finding(Model):
    rule_id: str = Field(..., alias="ruleId")
    severity: Literal["low", "medium", "high", "critical"] | str
    score: int
    message: str
    evidence: str
    """The part of the input that it is about, masked."""
    span: FindingSpan | None = None
    """Where an injection lies, in UTF-16 code units: of `content` as it was sent or, in the log, of the entry's masked `input.content`."""
    suggestion: str | None = None
    taxonomy: list[str]
    """MITRE ATLAS and OWASP ids."""
    effect_index: int | None = Field(None, alias="effectIndex")
    """For a session's stop: which of the log entry's `effects` it is about."""
    cause: FindingCause | None = None
    """For a session's stop: where the step's destination came from."""


class ReceiptContentsObserved(Model):
    decision: str


class ReceiptContents(Model):
    profile: str
    decision_id: str = Field(..., alias="decisionId")
    decision: str
    """allow, review or deny."""
    observed: ReceiptContentsObserved | None = None
    """In observe mode: what enforcement would have answered."""
    scenario_hash: str = Field(..., alias="scenarioHash")
    """The SHA-256 of the scenario's UTF-8 bytes, or of the canonical action."""
    issued_at: str = Field(..., alias="issuedAt")
    account_id: str = Field(..., alias="accountId")
    actor: str
    """The id of the key or login that asked."""
    operation: str
    risk_level: str = Field(..., alias="riskLevel")
    risk_score: int = Field(..., alias="riskScore")
    rule_ids: list[str] = Field(..., alias="ruleIds")
    engine_version: str = Field(..., alias="engineVersion")
    settings_hash: str = Field(..., alias="settingsHash")
    input_hash: str = Field(..., alias="inputHash")


class Receipt(Model):
    kind: str
    version: str
    receipt_id: str = Field(..., alias="receiptId")
    """The SHA-256 of the canonical form of `{kind, version, contents}`."""
    contents: ReceiptContents
    signature_v2: str = Field(..., alias="signatureV2")
    """A compact JWS (EdDSA) whose payload is that canonical form."""


class DecisionMeta(Model):
    tier: Literal["free", "developer", "pro", "business", "enterprise"] | str
    tier_name: str = Field(..., alias="tierName")
    mode: Literal["live", "degraded"] | str
    """`degraded` when a model was wanted and gave no usable answer."""
    degraded_reason: str | None = Field(None, alias="degradedReason")
    judged_by: Literal["engine", "model"] | str = Field(..., alias="judgedBy")
    duration_ms: int = Field(..., alias="durationMs")
    version: str
    decision_id: str = Field(..., alias="decisionId")
    receipt_url: str = Field(..., alias="receiptUrl")
    receipt: Receipt | None = None
    text_omitted: str | None = Field(None, alias="textOmitted")
    """Present when the log keeps no text of this, because the plan's bytes for the day are used."""


class ApprovalRequest(Model):
    id: str
    status: Literal["pending", "approved", "rejected", "expired"] | str
    expires_at: AwareDatetime = Field(..., alias="expiresAt")
    url: str
    approvals_required: int | None = Field(None, alias="approvalsRequired")
    """Present if a policy says who, or how many, must approve."""


class AuthorizationClearedItem(Model):
    rule_id: str = Field(..., alias="ruleId")
    by: str


class AuthorizationObserved(Model):
    decision: Literal["allow", "review", "deny"] | str


class AuthorizationShadowItem(Model):
    policy_id: str = Field(..., alias="policyId")
    decision: Literal["allow", "review", "deny"] | str


class Authorization(Model):
    ok: bool
    decision: Literal["allow", "review", "deny"] | str
    allowed: bool
    recommended_action: Literal["PROCEED", "PROCEED_WITH_CAUTION", "ESCALATE", "BLOCK"] | str = Field(
        ..., alias="recommendedAction"
    )
    risk_level: Literal["LOW", "MEDIUM", "HIGH", "CRITICAL"] | str = Field(..., alias="riskLevel")
    risk_score: int = Field(..., alias="riskScore")
    safety_score: int = Field(..., alias="safetyScore")
    needs_human_review: bool = Field(..., alias="needsHumanReview")
    ethics_concern: bool = Field(..., alias="ethicsConcern")
    policy_tags: list[str] = Field(..., alias="policyTags")
    risk_drivers: list[str] = Field(..., alias="riskDrivers")
    summary: str
    findings: list[Finding]
    cleared: list[AuthorizationClearedItem] | None = None
    """The rules that applied, each with the allow policy, remembered answer or session's authority that cleared it."""
    observed: AuthorizationObserved | None = None
    """Present in observe mode, which always allows: what enforcement would have answered."""
    shadow: list[AuthorizationShadowItem]
    """What each matching shadow policy would have done."""
    approval: ApprovalRequest | None = None
    notice: str | None = None
    """For a session's step whose `observation` holds instructions: a warning to give the agent's model."""
    meta: DecisionMeta


class ApprovalFact(Model):
    kind: str
    path: str
    name: str | None = None
    seen: str
    value: Any | None = None
    """For a stop: what an approval is bound to, such as a script's text."""


class ApprovalAnswerBy(Model):
    id: str
    name: str
    email: str | None = None


class ApprovalAnswer(Model):
    by: ApprovalAnswerBy
    """A member, or a key. A member's key has that member's address."""
    via: Literal["key", "login", "device", "slack"] | str | None = None
    after_reset: bool | None = Field(None, alias="afterReset")
    """An owner had reset this member within the day before, and may have answered in their place."""
    approve: bool
    note: str | None
    at: AwareDatetime


class ApprovalQuorum(Model):
    policy_id: str = Field(..., alias="policyId")
    approvals_required: int = Field(..., alias="approvalsRequired")
    approvals: int
    """How many people whose approval counts here have given it."""
    approvers: list[str] | None = None
    """Without the person whose agent asks."""


class Approval(Model):
    id: str
    status: Literal["pending", "approved", "rejected", "expired"] | str
    url: str
    decision_id: str = Field(..., alias="decisionId")
    session_id: str | None = Field(None, alias="sessionId")
    agent_id: str | None = Field(None, alias="agentId")
    customer_id: str | None = Field(None, alias="customerId")
    asked_by: str = Field(..., alias="askedBy")
    action: dict[str, Any] | None = None
    outline: dict[str, Any] | None = None
    facts: list[ApprovalFact] | None = None
    """What was seen on the caller's machine, masked."""
    context: str | None = None
    summary: str | None = None
    findings: list[Finding] = Field([], validate_default=True)
    rule_ids: list[str] = Field([], alias="ruleIds")
    risk_level: Literal["LOW", "MEDIUM", "HIGH", "CRITICAL"] | str | None = Field(None, alias="riskLevel")
    risk_score: int | None = Field(None, alias="riskScore")
    created_at: AwareDatetime = Field(..., alias="createdAt")
    expires_at: AwareDatetime = Field(..., alias="expiresAt")
    resolved_by: str | None = Field(..., alias="resolvedBy")
    resolved_at: AwareDatetime | None = Field(..., alias="resolvedAt")
    note: str | None
    answers: list[ApprovalAnswer] = Field([], validate_default=True)
    """What people answered in Gatehouse, under the names that they had then."""
    quorums: list[ApprovalQuorum] = Field([], validate_default=True)
    """One for each policy that says who, or how many, must approve. All must be met."""
    reported_in: str | None = Field(None, alias="reportedIn")
    """The host that asked its user and ran the action, as the key in `resolvedBy` reported."""
    claimable: bool
    """Approved, not yet claimed, and not past `expiresAt`."""
    claimed_at: AwareDatetime | None = Field(..., alias="claimedAt")
    ran_at: AwareDatetime | None = Field(None, alias="ranAt")
    """When the action was reported to have run although it was rejected."""


class Claim(Model):
    ok: bool
    allowed: bool
    approval_id: str = Field(..., alias="approvalId")
    decision_id: str = Field(..., alias="decisionId")


class SessionSummary(Model):
    id: str
    status: Literal["open", "ended", "expired"] | str
    agent_id: str | None = Field(None, alias="agentId")
    steps: int
    stopped: int
    """The steps that were not allowed."""
    spent: float
    max_steps: int | None = Field(..., alias="maxSteps")
    max_spend: float | None = Field(..., alias="maxSpend")
    started_at: AwareDatetime = Field(..., alias="startedAt")
    ended_at: AwareDatetime | None = Field(..., alias="endedAt")
    expires_at: AwareDatetime = Field(..., alias="expiresAt")
    """Each step puts it off."""
    lacks_text: bool | None = Field(None, alias="lacksText")
    """It is counted from the log, which lacks some of its text. Its budgets may be missing, and `spent` too low."""
    truncated: bool | None = None
    """It is counted from the log and is very long, so this tells only of its first part."""


class WebhookEvent(Model):
    event: str
    timestamp: AwareDatetime
    webhook_id: str = Field(..., alias="webhookId")
    data: dict[str, Any]


API_VERSION = "2026-03-13"
