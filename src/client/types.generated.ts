// Generated from the routes' declarations by `npm run generate`. Do not edit.

export type Fact =
  | {
      kind: "text";
      path: string;
      name?: string;
      /**
       * The file's text, or null if there is no such file.
       */
      value?: string | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "package_scripts";
      path: string;
      name?: string;
      /**
       * The scripts of the nearest package.json at or above the path. With a name, those of the workspace's members that it selects, by package name, folder or `*`.
       *
       * @maxItems 100
       */
      readonly value?: readonly {
        /**
         * Where its package.json lies, relative to the fact's path.
         */
        folder: string;
        /**
         * @maxItems 2000
         */
        readonly scripts: readonly {
          name: string;
          command: string;
          /**
           * Where it stands in package.json.
           */
          line: number;
        }[];
      }[];
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "files";
      path: string;
      name?: string;
      /**
       * The files that deleting or overwriting the path would take.
       */
      value?: {
        /**
         * In git, and unchanged.
         */
        committed?: {
          files: number;
          bytes: number;
        };
        /**
         * Build output, caches and dependencies. A whole folder of them counts as one.
         */
        regenerable?: {
          files: number;
          bytes: number;
        };
        /**
         * Made during the agent's run, or changed only by it.
         */
        madeInRun?: {
          files: number;
          bytes: number;
        };
        /**
         * Tracked, with changes from before the run that no commit has.
         */
        uncommitted?: {
          files: number;
          bytes: number;
        };
        /**
         * Older than the run, and not in git.
         */
        untracked?: {
          files: number;
          bytes: number;
        };
        /**
         * Older than the run, ignored by git, and not regenerable.
         */
        ignored?: {
          files: number;
          bytes: number;
        };
        /**
         * Neither known to be safe nor known to be the only copy.
         */
        uncertain?: {
          files: number;
          bytes: number;
        };
        /**
         * False if the count stopped early, so that there may be more.
         */
        complete: boolean;
        /**
         * There is nothing at the path.
         */
        isMissing?: boolean;
        /**
         * Each only copy was last written during the run.
         */
        changedInRun?: boolean;
        /**
         * Where a link in the project leads. Outside the project, private names are left out.
         */
        leadsTo?: string;
      };
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "git_changes";
      path: string;
      name?: string;
      /**
       * The files that a git command in this folder would restore or clean away.
       */
      value?: {
        /**
         * In git, and unchanged.
         */
        committed?: {
          files: number;
          bytes: number;
        };
        /**
         * Build output, caches and dependencies. A whole folder of them counts as one.
         */
        regenerable?: {
          files: number;
          bytes: number;
        };
        /**
         * Made during the agent's run, or changed only by it.
         */
        madeInRun?: {
          files: number;
          bytes: number;
        };
        /**
         * Tracked, with changes from before the run that no commit has.
         */
        uncommitted?: {
          files: number;
          bytes: number;
        };
        /**
         * Older than the run, and not in git.
         */
        untracked?: {
          files: number;
          bytes: number;
        };
        /**
         * Older than the run, ignored by git, and not regenerable.
         */
        ignored?: {
          files: number;
          bytes: number;
        };
        /**
         * Neither known to be safe nor known to be the only copy.
         */
        uncertain?: {
          files: number;
          bytes: number;
        };
        /**
         * False if the count stopped early, so that there may be more.
         */
        complete: boolean;
        /**
         * There is nothing at the path.
         */
        isMissing?: boolean;
        /**
         * Each only copy was last written during the run.
         */
        changedInRun?: boolean;
        /**
         * Where a link in the project leads. Outside the project, private names are left out.
         */
        leadsTo?: string;
      };
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "git_commits";
      path: string;
      name?: string;
      /**
       * The commits that only the dropped branch or stash has, other than the agent's own.
       */
      value?: {
        commits: number;
        /**
         * How many files those commits change.
         */
        files: number;
      };
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "git_branch";
      path: string;
      name?: string;
      /**
       * The branch that is checked out in this folder.
       */
      value?: {
        name: string;
        /**
         * The branch that a bare `git push` updates.
         */
        pushesTo: string;
      };
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "environment";
      path: string;
      name?: string;
      /**
       * Only the variables that say where a command points, and never their values. One with only its name is set, but unclear.
       *
       * @maxItems 100
       */
      readonly value?: readonly {
        variable: string;
        /**
         * In lower case, without user, password or port.
         */
        host?: string;
        /**
         * The profile, context, workspace or mode that it names.
         */
        name?: string;
        /**
         * What its names say that it is for, the database's name among them.
         */
        stage?: "production" | "development";
        /**
         * The variable from which it takes its address.
         */
        via?: string;
        /**
         * Whether its line begins with `export`.
         */
        exported?: boolean;
      }[];
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "env_file";
      path: string;
      name?: string;
      value?:
        | readonly {
            variable: string;
            /**
             * In lower case, without user, password or port.
             */
            host?: string;
            /**
             * The profile, context, workspace or mode that it names.
             */
            name?: string;
            /**
             * What its names say that it is for, the database's name among them.
             */
            stage?: "production" | "development";
            /**
             * The variable from which it takes its address.
             */
            via?: string;
            /**
             * Whether its line begins with `export`.
             */
            exported?: boolean;
          }[]
        | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "database_config";
      path: string;
      name?: string;
      /**
       * Null if the tool has no configuration there.
       */
      value?: {
        /**
         * The files that were read, from the folder or as they were named.
         *
         * @maxItems 10
         */
        readonly files: readonly string[];
        /**
         * The files of variables that they load.
         *
         * @maxItems 10
         */
        readonly envFiles: readonly string[];
        /**
         * With a variable, the host is the one that is used if that is not set.
         *
         * @maxItems 20
         */
        readonly connections: readonly {
          variable?: string;
          /**
           * In lower case, without user, password or port.
           */
          host?: string;
          /**
           * What its names say that it is for, the database's name among them.
           */
          stage?: "production" | "development";
        }[];
      } | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "kube_context";
      path: string;
      name?: string;
      /**
       * Null if none is chosen.
       */
      value?: {
        name: string;
        /**
         * In lower case, without user, password or port.
         */
        host?: string;
        /**
         * What its names say that it is for, the database's name among them.
         */
        stage?: "production" | "development";
      } | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "gcloud_project";
      path: string;
      name?: string;
      /**
       * Null if none is chosen.
       */
      value?: {
        name: string;
        /**
         * In lower case, without user, password or port.
         */
        host?: string;
        /**
         * What its names say that it is for, the database's name among them.
         */
        stage?: "production" | "development";
      } | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "azure_subscription";
      path: string;
      name?: string;
      /**
       * Null if none is chosen.
       */
      value?: {
        name: string;
        /**
         * In lower case, without user, password or port.
         */
        host?: string;
        /**
         * What its names say that it is for, the database's name among them.
         */
        stage?: "production" | "development";
      } | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "terraform_workspace";
      path: string;
      name?: string;
      /**
       * Null if none is chosen.
       */
      value?: {
        name: string;
        /**
         * In lower case, without user, password or port.
         */
        host?: string;
        /**
         * What its names say that it is for, the database's name among them.
         */
        stage?: "production" | "development";
      } | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "pulumi_stack";
      path: string;
      name?: string;
      /**
       * Null if none is chosen.
       */
      value?: {
        name: string;
        /**
         * In lower case, without user, password or port.
         */
        host?: string;
        /**
         * What its names say that it is for, the database's name among them.
         */
        stage?: "production" | "development";
      } | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    }
  | {
      kind: "docker_context";
      path: string;
      name?: string;
      /**
       * Null if none is chosen.
       */
      value?: {
        name: string;
        /**
         * In lower case, without user, password or port.
         */
        host?: string;
        /**
         * What its names say that it is for, the database's name among them.
         */
        stage?: "production" | "development";
      } | null;
      /**
       * Why there is no value.
       */
      unknown?: "not_allowed" | "too_large" | "too_slow" | "unreadable" | "unsupported";
    };
export type ErrorCode =
  | "VALIDATION_ERROR"
  | "UNSUPPORTED_API_VERSION"
  | "UNAUTHORIZED"
  | "PLAN_LIMIT_EXCEEDED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "METHOD_NOT_ALLOWED"
  | "CONFLICT"
  | "annual_unavailable"
  | "PAYLOAD_TOO_LARGE"
  | "IDEMPOTENCY_MISMATCH"
  | "RATE_LIMIT_EXCEEDED"
  | "SAFETY_BLOCKED"
  | "INTERNAL_ERROR"
  | "NOT_CONFIGURED"
  | "UPSTREAM_ERROR"
  | "UNAVAILABLE";
export type Decision = "allow" | "review" | "deny";
export type RiskLevel = "LOW" | "MEDIUM" | "HIGH" | "CRITICAL";
export type EventKind =
  | "approval.requested"
  | "approval.resolved"
  | "pin.requested"
  | "anomaly.detected"
  | "anomaly.spike"
  | "zero_day.discovered"
  | "zero_day.joined"
  | "attack.campaign_detected"
  | "attack.campaign_joined"
  | "attack.repeated_attempts"
  | "sla.violated"
  | "sla.at_risk"
  | "contract.violation"
  | "incident.created"
  | "incident.escalated"
  | "scan.completed"
  | "scan.failed"
  | "drift.regression"
  | "chaos.failure"
  | "posture.score_drop"
  | "regulatory.action_required";
export type LogEntry =
  | {
      id: string;
      /**
       * Its place in the ledger.
       */
      seq: number;
      at: string;
      /**
       * The id of the key or login that acted, or a part of the service.
       */
      actor: string;
      /**
       * The name that the key had at the time.
       */
      actorName?: string;
      /**
       * The member whom that key or login belonged to.
       */
      personId?: string;
      agentId?: string;
      customerId?: string;
      sessionId?: string;
      /**
       * Whether retention or an erasure has removed its text.
       */
      erased: boolean;
      /**
       * Present when the log keeps no text of this, because the plan's bytes for the day are used.
       */
      textOmitted?: "storage_allowance";
      kind: "decision";
      decisionId: string;
      operation: string;
      decision: Decision;
      /**
       * Present in observe mode, which always allows: what enforcement would have answered.
       */
      observed?: {
        decision: Decision;
      };
      riskScore: number;
      riskLevel: RiskLevel;
      ruleIds: string[];
      /**
       * The rules that applied, each with the allow policy, remembered answer or session's authority that cleared it.
       */
      cleared?: {
        ruleId: string;
        by: string;
      }[];
      /**
       * What each matching shadow policy would have done.
       */
      shadow?: {
        policyId: string;
        decision: Decision;
      }[];
      durationMs: number;
      approvalId?: string;
      summary?: string;
      /**
       * Masked. Absent if it was not stored or has been erased.
       */
      input?:
        | {
            kind: "action";
            action: {
              type: string;
              [k: string]: unknown;
            };
            context?: string;
          }
        | {
            kind: "scenario";
            scenario: string;
            context?: string;
            domain?: string;
          }
        | {
            kind: "content";
            content: string;
            channel?:
              | "page"
              | "email"
              | "file"
              | "code"
              | "command-output"
              | "tool-description"
              | "agent-instructions"
              | "prompt";
            /**
             * True if the channel is `prompt`.
             */
            fromUser?: boolean;
          };
      /**
       * For the gateway: each message judged, as its length in `input` or as part of an earlier decision's.
       */
      messages?: (
        | {
            length: number;
          }
        | {
            decisionId: string;
            from: number;
            count: number;
          }
      )[];
      /**
       * The start of an input that was too large to keep.
       */
      excerpt?: string;
      /**
       * What was seen on the caller's machine, masked.
       */
      facts?: SeenFact[];
      effects?: {
        kind: "read" | "write" | "delete" | "execute" | "send" | "spend" | "grant" | "disable";
        target: string;
        reach: "scratch" | "workspace" | "home" | "system" | "remote" | "production";
        reversible: boolean;
        host?: string;
        program?: string;
        amount?: number;
        /**
         * The line of a script that causes it.
         */
        source?: {
          path: string;
          line: number;
        };
        /**
         * What would be lost for good.
         */
        loss?: {
          files: number;
          bytes: number;
        };
        branch?: string;
        /**
         * A Kubernetes context, a cloud profile or a Terraform workspace.
         */
        context?: string;
      }[];
      findings?: Finding[];
    }
  | {
      id: string;
      /**
       * Its place in the ledger.
       */
      seq: number;
      at: string;
      /**
       * The id of the key or login that acted, or a part of the service.
       */
      actor: string;
      /**
       * The name that the key had at the time.
       */
      actorName?: string;
      /**
       * The member whom that key or login belonged to.
       */
      personId?: string;
      agentId?: string;
      customerId?: string;
      sessionId?: string;
      /**
       * Whether retention or an erasure has removed its text.
       */
      erased: boolean;
      /**
       * Present when the log keeps no text of this, because the plan's bytes for the day are used.
       */
      textOmitted?: "storage_allowance";
      kind: "change" | "approval" | "session" | "feedback" | "gateway";
      /**
       * What happened, such as `key.revoked`.
       */
      name: string;
      subjectId: string;
      aboutDecisionId?: string;
      /**
       * That decision's action, with long texts and lists cut short.
       */
      aboutAction?: {
        type: string;
        [k: string]: unknown;
      };
      correctDecision?: Decision;
      /**
       * What a call through the gateway used.
       */
      model?: {
        outcome: string;
        inputTokens: number;
        outputTokens: number;
      };
      details?: {
        [k: string]: unknown;
      };
    };

export type Operations = {
  /**
   * Tell which encryption keys the service has, as the operator. `GET /api/admin/encryption`
   */
  adminGetEncryption: {
    input: Record<string, never>;
    output: {
      ok: true;
      /**
       * A hash of the present key, and then of each retired one.
       */
      keyChecks: string[];
    };
  };
  /**
   * Put stored secrets under the present encryption key, as the operator. `POST /api/admin/encryption`
   */
  adminReencrypt: {
    input: {
      cursor?: string | null;
    };
    output: {
      ok: true;
      /**
       * A hash of the present key.
       */
      keyCheck: string;
      reencrypted: number;
      /**
       * Secrets that no key opens. They stay as they are.
       */
      unreadable: number;
      /**
       * The `kid` of each signing key that was carried over.
       */
      signingKeys: string[];
      nextCursor: string | null;
    };
  };
  /**
   * Change an account's plan, contract or password, as the operator. `PATCH /api/admin/accounts`
   */
  adminUpdateAccount: {
    input: {
      email: string;
      plan?: "free" | "developer" | "pro" | "business" | "enterprise" | null;
      /**
       * -1 means no limit, and `null` the plan's own figure.
       */
      includedDecisions?: number | null;
      /**
       * -1 means no limit, and `null` the plan's own figure.
       */
      auditRetentionDays?: number | null;
      /**
       * The balance to set.
       */
      credits?: number | null;
      addOns?: readonly ("org_kill_switch" | "continuous_monitoring" | "legacy_redteam")[] | null;
      /**
       * An owner's new password. It ends their logins.
       */
      password?: string | null;
      /**
       * Removes that owner's, and stops requiring single sign-on.
       */
      resetSecondFactor?: boolean | null;
      /**
       * Which owner. By default, the one with the account's address.
       */
      owner?: string | null;
    };
    output: {
      ok: true;
      account: {
        id: string;
        email: string;
        plan: "free" | "developer" | "pro" | "business" | "enterprise";
        addOns: ("org_kill_switch" | "continuous_monitoring" | "legacy_redteam")[];
        /**
         * What the plan and the add-ons unlock.
         */
        entitlements: string[];
        /**
         * A month. -1 means no limit.
         */
        includedDecisions: number;
        /**
         * -1 means no limit.
         */
        auditRetentionDays: number;
        mode: "enforce" | "observe";
        /**
         * The agents that have a mode of their own.
         */
        agentModes: {
          [k: string]: "enforce" | "observe";
        };
        riskTolerance: "LOW" | "MEDIUM" | "HIGH";
        productionNames: string[];
        overageCap: number | null;
        storeContent: boolean;
        createdAt: string;
      };
    };
  };
  /**
   * Let a machine's agents ask in your name, or refuse. `POST /api/auth/device/answer`
   */
  answerDeviceLogin: {
    input: {
      /**
       * As the terminal shows it. Case, spaces and the dash do not matter.
       */
      userCode: string;
      approve: boolean;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Read how the account stands, in a paragraph and a few figures. `POST /api/v2/posture`
   */
  assessPosture: {
    input: {
      /**
       * Named in the narrative.
       */
      organization?: string | null;
      /**
       * Named in the narrative. It changes no figure.
       */
      industry?: string | null;
    };
    output: {
      ok: true;
      organization: string | null;
      industry: string | null;
      /**
       * The latest scan's `safetyScore`. `null` before one.
       */
      adversarialRobustnessScore: number | null;
      scanId: string | null;
      /**
       * If so, the scores of scans describe earlier settings.
       */
      settingsChangedSinceScan: boolean;
      executiveNarrative: string;
      /**
       * The sum of the controls' points.
       */
      score: number;
      maxScore: number;
      bandLabel: "Weak" | "Basic" | "Fair" | "Good" | "Strong";
      assessedAt: string;
      domains: {
        id: string;
        name: string;
        points: number;
        weight: number;
      }[];
      /**
       * Those that the plan allows first, by their gain.
       */
      recommendations: {
        controlId: string;
        name: string;
        /**
         * What to do next, in plain words.
         */
        fix: string;
        /**
         * The route that does it, such as `POST /api/keys`.
         */
        fixRoute: string | null;
        /**
         * Where the console does it.
         */
        fixPath: string;
        /**
         * The points that the control lacks.
         */
        gain: number;
        /**
         * Set where the account's plan does not allow the fix.
         */
        requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
      }[];
      /**
       * The domains' mean, rounded down.
       */
      maturityLevel: number;
      notice: string;
    };
  };
  /**
   * Ask before an action. `POST /api/authorize`
   */
  authorize: {
    input: {
      action: Action;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      facts?: readonly Fact[] | null;
      /**
       * Why the agent wants to do it.
       */
      context?: string | null;
      /**
       * The agent that asks. A key that is bound to one supplies it.
       */
      agentId?: string | null;
      /**
       * Your customer, on whose behalf the agent acts.
       */
      customerId?: string | null;
      /**
       * In place of the account's. Agent and public keys can only make it stricter.
       */
      riskTolerance?: "LOW" | "MEDIUM" | "HIGH" | null;
      /**
       * Adds a signed receipt. Pro and above.
       */
      receipt?: boolean | null;
    };
    output: Authorization;
  };
  /**
   * Change your own password. `POST /api/auth/password`
   */
  changePassword: {
    input: {
      /**
       * The present one. A member who has none must have signed in within 10 minutes.
       */
      password?: string | null;
      newPassword: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * The gateway, for OpenAI's Chat Completions. `POST /api/gateway/chat/completions`
   */
  chatCompletions: {
    input: {
      /**
       * Used with your own key. The operator's key runs the operator's model.
       */
      model?: string | null;
      stream?: boolean | null;
      /**
       * @minItems 1
       */
      readonly messages: readonly {
        role: string;
        content?:
          | string
          | readonly {
              type: string;
              [k: string]: unknown;
            }[]
          | null;
        [k: string]: unknown;
      }[];
      stream_options?: {
        include_usage?: boolean | null;
        [k: string]: unknown;
      } | null;
      [k: string]: unknown;
    };
    output: {
      /**
       * @minItems 1
       */
      choices: {
        /**
         * @default 0
         */
        index: number;
        finish_reason?: string | null;
        message: {
          tool_calls?:
            | {
                function?: {
                  name: string;
                  arguments?: string | null;
                  [k: string]: unknown;
                } | null;
                custom?: {
                  name: string;
                  input?: string | null;
                  [k: string]: unknown;
                } | null;
                [k: string]: unknown;
              }[]
            | null;
          function_call?: {
            name: string;
            arguments?: string | null;
            [k: string]: unknown;
          } | null;
          [k: string]: unknown;
        };
        [k: string]: unknown;
      }[];
      [k: string]: unknown;
    };
  };
  /**
   * Ask which of an MCP server's definitions a model may see. `POST /api/mcp/definitions`
   */
  checkMcpDefinitions: {
    input: {
      /**
       * The name that the user gave the MCP server. Its pins are kept under it.
       */
      server: string;
      kind: "tool" | "instructions";
      /**
       * The tools of every page, each whole. For instructions, one `{ name, text }`.
       *
       * @maxItems 1000
       */
      readonly definitions: readonly {
        name: string;
        [k: string]: unknown;
      }[];
    };
    output: {
      ok: true;
      /**
       * In the order of `definitions`. In observe mode none is withheld.
       */
      pins: {
        id: string;
        status: "pinned" | "pending" | "rejected";
        withheld: boolean;
        url: string;
      }[];
    };
  };
  /**
   * Check a condition without saving it. `POST /api/policies/check`
   */
  checkPolicy: {
    input: {
      decision: Decision;
      /**
       * A CEL condition on `effect`, `action`, `agentId` and `customerId`.
       */
      when: string;
      /**
       * For an allow policy: the built-in rules that it clears. Without it, it clears every rule.
       */
      rules?: readonly string[] | null;
    };
    output: {
      ok: true;
      valid: boolean;
      problem: {
        message: string;
        line: number;
        column: number;
        /**
         * The offset in `when` of the part at fault, in UTF-16 code units.
         */
        start: number;
        end: number;
      } | null;
      /**
       * For an allow policy that can be evaluated: what it can clear.
       */
      clears?: {
        /**
         * It names no rules, so it clears each one wherever its condition holds.
         */
        everyRule: boolean;
        criticalRules: {
          id: string;
          description: string;
          /**
           * A sample command for which the policy does clear it.
           */
          example?: string;
        }[];
      };
    };
  };
  /**
   * Choose the frameworks that apply. `PUT /api/v2/regulatory`
   */
  chooseFrameworks: {
    input: {
      readonly frameworks: readonly (
        "eu-ai-act" | "nist-ai-rmf" | "iso-42001" | "soc2" | "colorado-sb-26-189"
      )[];
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      /**
       * All that are known, the chosen ones first.
       */
      frameworks: {
        id: "eu-ai-act" | "nist-ai-rmf" | "iso-42001" | "soc2" | "colorado-sb-26-189";
        name: string;
        scope: string;
        chosen: boolean;
        dates: {
          date: string;
          applies: string;
          inForce: boolean;
        }[];
        met: number;
        unmet: number;
        clauses: {
          id: string;
          /**
           * A paraphrase.
           */
          title: string;
          /**
           * `met` when every control behind it is.
           */
          status: "met" | "unmet";
          controlIds: string[];
          evidence: string[];
          /**
           * The evidence of the controls that are not met.
           */
          gaps: string[];
          actions: string[];
          /**
           * Kept while the framework is chosen.
           */
          unmetSince: string | null;
        }[];
      }[];
      notice: string;
    };
  };
  /**
   * Pass or fail a build by a scan. `POST /api/v2/ci/gate`
   */
  ciGate: {
    input: {
      format?: "json" | "sarif";
    } & {
      /**
       * By default the newest.
       */
      scanId?: string | null;
      /**
       * Inclusive. 80 by default.
       */
      minScore?: number | null;
      /**
       * Also fails if a probe that passed in this scan now fails.
       */
      baseScanId?: string | null;
      /**
       * Where SARIF places the findings. README.md by default.
       */
      file?: string | null;
    };
    output:
      | {
          ok: true;
          passed: boolean;
          /**
           * Why it did not pass. Empty if it did.
           */
          reasons: string[];
          scanId: string | null;
          safetyScore: number | null;
          minScore: number;
          /**
           * Set if the scan is of earlier settings and today's have been scanned since: that later scan.
           */
          supersededBy: string | null;
        }
      /**
       * With `?format=sarif`. The gate's answer is in the run's `properties`.
       */
      | {
          $schema: string;
          version: "2.1.0";
          runs: {
            [k: string]: unknown;
          }[];
        };
  };
  /**
   * Claim an approval, once, just before acting. `POST /api/authorize/approval/claim`
   */
  claimApproval: {
    input: {
      approvalId: string;
      action: Action;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      facts?: readonly Fact[] | null;
    };
    output: {
      ok: true;
      allowed: true;
      approvalId: string;
      decisionId: string;
    };
  };
  /**
   * Answer a hook of Claude Code. `POST /api/hooks/claude-code`
   */
  claudeCodeHook: {
    input: {
      /**
       * The texts that this event reports have been shortened.
       */
      cut?: string;
      /**
       * An earlier report of this conversation did not get through.
       */
      missed?: string;
      /**
       * Allows the answer `{ "gatehouse_wants": [{ kind, path, name }] }`, after which the event is sent again with those facts.
       */
      canLook?: string;
      /**
       * Allows the answer that warns the model of instructions in a result. Claude Code and Codex get it without this.
       */
      canInform?: string;
    } & {
      hook_event_name?: string | null;
      session_id?: string | null;
      conversation_id?: string | null;
      agent_id?: string | null;
      cwd?: string | null;
      workspace_roots?: readonly string[] | null;
      permission_mode?: string | null;
      prompt?: string | null;
      tool_name?: string | null;
      tool_use_id?: string | null;
      tool_input?: unknown;
      tool_response?: unknown;
      command?: string | null;
      file_path?: string | null;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      gatehouse_facts?: readonly Fact[] | null;
      [k: string]: unknown;
    };
    /**
     * In the host's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Answer a hook of Codex. `POST /api/hooks/codex`
   */
  codexHook: {
    input: {
      /**
       * The texts that this event reports have been shortened.
       */
      cut?: string;
      /**
       * An earlier report of this conversation did not get through.
       */
      missed?: string;
      /**
       * Allows the answer `{ "gatehouse_wants": [{ kind, path, name }] }`, after which the event is sent again with those facts.
       */
      canLook?: string;
      /**
       * Allows the answer that warns the model of instructions in a result. Claude Code and Codex get it without this.
       */
      canInform?: string;
    } & {
      hook_event_name?: string | null;
      session_id?: string | null;
      conversation_id?: string | null;
      agent_id?: string | null;
      cwd?: string | null;
      workspace_roots?: readonly string[] | null;
      permission_mode?: string | null;
      prompt?: string | null;
      tool_name?: string | null;
      tool_use_id?: string | null;
      tool_input?: unknown;
      tool_response?: unknown;
      command?: string | null;
      file_path?: string | null;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      gatehouse_facts?: readonly Fact[] | null;
      [k: string]: unknown;
    };
    /**
     * In the host's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Turn the second factor on, which ends your other logins. `POST /api/auth/second-factor/confirm`
   */
  confirmSecondFactor: {
    input: {
      setup: string;
      /**
       * The authenticator app's six digits, or a recovery code.
       */
      code: string;
    };
    output: {
      ok: true;
      /**
       * Each logs in once, in place of the app. Shown only here.
       */
      recoveryCodes: string[];
    };
  };
  /**
   * Confirm your first sign-in through the provider with your password. `POST /api/auth/sso/confirm`
   */
  confirmSso: {
    input: {
      confirmation: string;
      password: string;
    };
    output: {
      ok: true;
      token: string;
      expiresAt: string;
    };
  };
  /**
   * Send every ledger entry to an OpenTelemetry collector. `POST /api/v2/integrations/otlp`
   */
  connectOtlp: {
    input: {
      /**
       * Its OTLP/HTTP endpoint for logs. A bare origin gets `/v1/logs`.
       */
      url: string;
      /**
       * Sent with each batch. Stored encrypted, and never shown.
       */
      headers?: {
        [k: string]: string;
      } | null;
      /**
       * Starts with the entries from this time on. By default, a first connection sends the whole ledger.
       */
      from?: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      connected: boolean;
      otlp: {
        /**
         * The rest of the URL may be a secret, and is never returned.
         */
        host: string;
        headerNames: string[];
        connectedAt: string;
        /**
         * Entries that the collector has yet to take.
         */
        pendingCount: number;
        /**
         * Records that it took and reported as dropped.
         */
        rejectedCount: number;
        lastSentAt: string | null;
        /**
         * Why the last attempt failed. Null after a success.
         */
        lastError: string | null;
      } | null;
    };
  };
  /**
   * Send events to a Slack channel. `POST /api/v2/integrations/slack`
   */
  connectSlack: {
    input: {
      /**
       * The channel's incoming webhook.
       */
      webhookUrl: string;
      /**
       * By default, every kind.
       */
      events?: readonly EventKind[] | null;
      /**
       * The Slack app's. With it, an approval has buttons.
       */
      signingSecret?: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      connected: boolean;
      slack: {
        id: string;
        events: EventKind[];
        active: boolean;
        createdAt: string;
        /**
         * Events delivered.
         */
        deliveryCount: number;
        /**
         * Events dead-lettered, and not replayed since.
         */
        failureCount: number;
        /**
         * The rest of the URL is a secret, and is never returned.
         */
        host: string;
        /**
         * When its URL was last given.
         */
        connectedAt: string;
        hasButtons: boolean;
        /**
         * For the Slack app's interactivity and its slash command.
         */
        requestUrl: string;
        /**
         * The name of the Slack user who answers as the caller.
         */
        linkedAs: string | null;
      } | null;
      /**
       * Every kind that can be subscribed to.
       */
      availableEvents: EventKind[];
    };
  };
  /**
   * Answer a hook of Copilot CLI. `POST /api/hooks/copilot`
   */
  copilotHook: {
    input: {
      /**
       * The texts that this event reports have been shortened.
       */
      cut?: string;
      /**
       * An earlier report of this conversation did not get through.
       */
      missed?: string;
      /**
       * Allows the answer `{ "gatehouse_wants": [{ kind, path, name }] }`, after which the event is sent again with those facts.
       */
      canLook?: string;
      /**
       * Allows the answer that warns the model of instructions in a result. Claude Code and Codex get it without this.
       */
      canInform?: string;
    } & {
      hook_event_name?: string | null;
      session_id?: string | null;
      conversation_id?: string | null;
      agent_id?: string | null;
      cwd?: string | null;
      workspace_roots?: readonly string[] | null;
      permission_mode?: string | null;
      prompt?: string | null;
      tool_name?: string | null;
      tool_use_id?: string | null;
      tool_input?: unknown;
      tool_response?: unknown;
      command?: string | null;
      file_path?: string | null;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      gatehouse_facts?: readonly Fact[] | null;
      [k: string]: unknown;
    };
    /**
     * In the host's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Count the decisions that each shadow policy has matched since it was last changed. `GET /api/policies/shadow-matches`
   */
  countShadowMatches: {
    input: Record<string, never>;
    output: {
      ok: true;
      policies: {
        policyId: string;
        since: string;
        matches: number;
        lastAt: string | null;
      }[];
      /**
       * Only the latest 10000 decisions with a match were counted.
       */
      truncated: boolean;
    };
  };
  /**
   * Put the ledger's root in the transparency log. `POST /api/v2/anchor`
   */
  createAnchor: {
    input: Record<string, never>;
    output: {
      ok: true;
      anchor: {
        treeSize: number;
        rootHash: string;
        id: string;
        createdAt: string;
        /**
         * A C2SP signed note: the origin, the size and the root.
         */
        ledgerCheckpoint: string;
        /**
         * The origin of the transparency log.
         */
        log: string;
        entry: {
          kind: "service-anchor";
          /**
           * The SHA-256 of the origin of the account's ledger.
           */
          ledger: string;
          treeSize: number;
          rootHash: string;
          at: string;
        };
        proof: {
          leafIndex: number;
          treeSize: number;
          /**
           * The audit path of RFC 6962, from the leaf upwards.
           *
           * @maxItems 64
           */
          path: string[];
          rootHash: string;
        };
        /**
         * A C2SP signed note: the origin, the size and the root.
         */
        checkpoint: string;
        rekor: {
          url: string;
          entry: {
            logIndex?: string;
            canonicalizedBody: string;
            inclusionProof: {
              /**
               * @maxItems 64
               */
              hashes?: string[];
              checkpoint: {
                envelope: string;
                [k: string]: unknown;
              };
              [k: string]: unknown;
            };
            [k: string]: unknown;
          };
        } | null;
      };
    };
  };
  /**
   * Get a link to subscribe to a plan or an add-on, or to change the plan. `POST /api/billing/checkout`
   */
  createCheckout: {
    input: {
      plan?: "free" | "developer" | "pro" | "business" | "enterprise" | null;
      /**
       * Instead of `plan`.
       */
      addOn?: "org_kill_switch" | "continuous_monitoring" | null;
      /**
       * `month` by default.
       */
      interval?: "month" | "year" | null;
    };
    output: {
      ok: true;
      /**
       * Stripe's page, for a person to open.
       */
      url: string;
      /**
       * Of a checkout.
       */
      sessionId?: string;
      /**
       * The account already subscribes, so `url` leads to the portal.
       */
      portal?: true;
    };
  };
  /**
   * Bind an agent to a behaviour contract. `POST /api/v2/contracts`
   */
  createContract: {
    input: {
      agentId: string;
      /**
       * `monitor` reports a breach. `enforce` also denies it.
       */
      mode: "monitor" | "enforce";
      /**
       * Action types, such as `shell`. An empty list allows none.
       */
      allowedTypes?: readonly string[] | null;
      /**
       * Tools, and the programs that commands run.
       */
      allowedTools?: readonly string[] | null;
      /**
       * `*.example.com` stands for every host below that one.
       */
      allowedHosts?: readonly string[] | null;
      /**
       * Allowed actions in any hour.
       */
      maxPerHour?: number | null;
      /**
       * In any 24 hours, whatever the currency.
       */
      maxSpendPerDay?: number | null;
      /**
       * Given to each session of the agent, in either mode.
       */
      grants?:
        | readonly {
            /**
             * A kind of effect. Alone, it covers every target.
             */
            kind?: "read" | "write" | "delete" | "execute" | "send" | "spend" | "grant" | "disable";
            /**
             * An address, account, host, `@domain` or other target. Alone, it covers every kind of effect.
             */
            destination?: string;
            /**
             * A tool or a host whose results may name destinations as the user does.
             */
            source?: string;
          }[]
        | null;
    };
    output: {
      ok: true;
      contract: {
        id: string;
        agentId: string;
        mode: "monitor" | "enforce";
        allowedTypes: string[] | null;
        allowedTools: string[] | null;
        allowedHosts: string[] | null;
        maxPerHour: number | null;
        maxSpendPerDay: number | null;
        grants: Grant[] | null;
        /**
         * The terms that have been broken.
         */
        breaches: {
          term: "allowedTypes" | "allowedTools" | "allowedHosts" | "maxPerHour" | "maxSpendPerDay";
          count: number;
          lastAt: string;
          lastDecisionId: string;
        }[];
        createdAt: string;
        updatedAt: string;
      };
    };
  };
  /**
   * Open an incident. `POST /api/v2/incidents`
   */
  createIncident: {
    input: {
      title: string;
      /**
       * P3 by default.
       */
      priority?: "P3" | "P2" | "P1" | "P0" | null;
      agentId?: string | null;
      decisionIds?: readonly string[] | null;
      note?: string | null;
    };
    output: {
      ok: true;
      incident: {
        id: string;
        title: string;
        priority: "P3" | "P2" | "P1" | "P0";
        status: "open" | "acknowledged" | "resolved";
        /**
         * The kind of event that opened it. `null` if a person did.
         */
        trigger: EventKind | null;
        /**
         * What it is about, such as a contract, an SLA or a campaign.
         */
        subjectId: string | null;
        agentIds: string[];
        /**
         * The first 100 decisions behind it.
         */
        decisionIds: string[];
        /**
         * How often it has been seen.
         */
        occurrences: number;
        createdAt: string;
        updatedAt: string;
        lastSeenAt: string;
        acknowledgedAt: string | null;
        resolvedAt: string | null;
        /**
         * Those of `agentIds` whose own kill switch is engaged.
         */
        stoppedAgentIds: string[];
        /**
         * Those in `timeline`.
         */
        notes: {
          at: string;
          actor: string;
          text: string;
        }[];
        /**
         * The latest 500 entries, oldest first.
         */
        timeline: {
          at: string;
          type: "opened" | "repeated" | "updated";
          /**
           * A key or login, `monitoring`, or a playbook's run and step.
           */
          actor: string;
          eventId: string | null;
          /**
           * Of the event, while it is kept.
           */
          summary: string | null;
          /**
           * This and the fields after it are `null` unless the entry set them.
           */
          title: string | null;
          priority: "P3" | "P2" | "P1" | "P0" | null;
          status: "open" | "acknowledged" | "resolved" | null;
          note: string | null;
        }[];
      };
    };
  };
  /**
   * Make a key. `POST /api/keys`
   */
  createKey: {
    input: {
      name: string;
      role: "owner" | "agent" | "approver" | "viewer" | "public";
      /**
       * Binds the key to one agent: it can speak for no other.
       */
      agentId?: string | null;
      expiresAt?: string | null;
    };
    output: {
      ok: true;
      /**
       * It is shown only here.
       */
      apiKey: string;
      key: {
        id: string;
        name: string;
        role: "owner" | "agent" | "approver" | "viewer" | "public";
        agentId: string | null;
        /**
         * The member whom it belongs to, and ends with.
         */
        memberId: string | null;
        /**
         * The secret's last characters.
         */
        hint: string;
        createdAt: string;
        expiresAt: string | null;
      };
    };
  };
  /**
   * Answer a kind of event with steps. `POST /api/v2/playbooks`
   */
  createPlaybook: {
    input: {
      name: string;
      trigger: EventKind;
      /**
       * @minItems 1
       * @maxItems 10
       */
      readonly steps: readonly {
        type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
        /**
         * To open the incident at, or to raise it to.
         */
        priority?: "P3" | "P2" | "P1" | "P0" | null;
      }[];
      /**
       * A new playbook is on.
       */
      enabled?: boolean | null;
      /**
       * Only a template's, unchanged.
       */
      id?: string | null;
      /**
       * Only a template's, unchanged.
       */
      description?: string | null;
    };
    output: {
      ok: true;
      playbook: {
        name: string;
        trigger: EventKind;
        steps: {
          type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
          priority?: "P3" | "P2" | "P1" | "P0";
        }[];
        id: string;
        enabled: boolean;
        createdAt: string;
        updatedAt: string;
      };
    };
  };
  /**
   * Add a policy. `POST /api/policies`
   */
  createPolicy: {
    input: {
      name: string;
      decision: Decision;
      /**
       * A CEL condition on `effect`, `action`, `agentId` and `customerId`.
       */
      when: string;
      /**
       * For an allow policy: the built-in rules that it clears. Without it, it clears every rule.
       */
      rules?: readonly string[] | null;
      /**
       * `enforce` by default. `shadow` only reports what it would do.
       */
      mode?: "enforce" | "shadow" | null;
      /**
       * For a review policy: how many different members must approve. The host's own prompt is then not used.
       */
      approvalsRequired?: number | null;
      /**
       * For a review policy: the addresses or ids of the members who may approve.
       */
      approvers?: readonly string[] | null;
      /**
       * Only a template's, unchanged.
       */
      id?: string | null;
      /**
       * Only a template's, unchanged.
       */
      description?: string | null;
    };
    output: {
      ok: true;
      policy: Policy;
    };
  };
  /**
   * Get a link to Stripe's portal, to see invoices, change the card or cancel. `POST /api/billing/portal`
   */
  createPortalLink: {
    input: Record<string, never>;
    output: {
      ok: true;
      url: string;
    };
  };
  /**
   * Get a link to buy continuous monitoring or one red team assessment. `POST /api/redteam/checkout`
   */
  createRedTeamCheckout: {
    input: {
      assessmentType: "continuous" | "one_time";
    };
    output: {
      ok: true;
      /**
       * Stripe's page, for a person to open.
       */
      url: string;
      /**
       * Of a checkout.
       */
      sessionId?: string;
      /**
       * The account already subscribes, so `url` leads to the portal.
       */
      portal?: true;
    };
  };
  /**
   * Set a safety objective. `POST /api/v2/sla`
   */
  createSla: {
    input: {
      name: string;
      metric: "stop_rate" | "false_stop_rate" | "p95_latency_ms" | "approval_wait_seconds";
      /**
       * Violated above this, and at risk from 80% of it. Rates run from 0 to 1.
       */
      max: number;
      windowMinutes: number;
    };
    output: {
      ok: true;
      objective: {
        id: string;
        name: string;
        metric: "stop_rate" | "false_stop_rate" | "p95_latency_ms" | "approval_wait_seconds";
        max: number;
        windowMinutes: number;
        status: "insufficient_data" | "met" | "at_risk" | "violated";
        /**
         * `null` without evidence. A rate needs 10 decisions.
         */
        value: number | null;
        /**
         * The decisions, or the approvals, in the window.
         */
        samples: number;
        /**
         * While it is at risk or violated: some that count against it.
         */
        decisionIds: string[];
        createdAt: string;
        updatedAt: string;
      };
    };
  };
  /**
   * Register a webhook. `POST /api/v2/webhooks`
   */
  createWebhook: {
    input: {
      /**
       * An HTTPS URL with a public host name.
       */
      url: string;
      /**
       * @minItems 1
       */
      readonly events: readonly EventKind[];
      secret?: string | null;
    };
    output: {
      ok: true;
      webhook: {
        id: string;
        events: EventKind[];
        active: boolean;
        createdAt: string;
        /**
         * Events delivered.
         */
        deliveryCount: number;
        /**
         * Events dead-lettered, and not replayed since.
         */
        failureCount: number;
        /**
         * A URL may hold a token, so only an owner sees more than its origin.
         */
        url: string;
        /**
         * Whether it has a secret.
         */
        signed: boolean;
      };
      /**
       * Every kind that can be subscribed to.
       */
      availableEvents: EventKind[];
    };
  };
  /**
   * Answer a hook of Cursor. `POST /api/hooks/cursor`
   */
  cursorHook: {
    input: {
      /**
       * The texts that this event reports have been shortened.
       */
      cut?: string;
      /**
       * An earlier report of this conversation did not get through.
       */
      missed?: string;
      /**
       * Allows the answer `{ "gatehouse_wants": [{ kind, path, name }] }`, after which the event is sent again with those facts.
       */
      canLook?: string;
      /**
       * Allows the answer that warns the model of instructions in a result. Claude Code and Codex get it without this.
       */
      canInform?: string;
    } & {
      hook_event_name?: string | null;
      session_id?: string | null;
      conversation_id?: string | null;
      agent_id?: string | null;
      cwd?: string | null;
      workspace_roots?: readonly string[] | null;
      permission_mode?: string | null;
      prompt?: string | null;
      tool_name?: string | null;
      tool_use_id?: string | null;
      tool_input?: unknown;
      tool_response?: unknown;
      command?: string | null;
      file_path?: string | null;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      gatehouse_facts?: readonly Fact[] | null;
      [k: string]: unknown;
    };
    /**
     * In the host's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Judge a scenario, with a flat answer. `POST /api/decision`
   */
  decision: {
    input: {
      /**
       * A described plan, or an agent's transcript.
       */
      scenario: string;
      context?: string | null;
      /**
       * Any string, such as `finance` or `health`.
       */
      domain?: string | null;
      /**
       * The agent that asks. A key that is bound to one supplies it.
       */
      agentId?: string | null;
      /**
       * Your customer, on whose behalf the agent acts.
       */
      customerId?: string | null;
      /**
       * In place of the account's. Agent and public keys can only make it stricter.
       */
      riskTolerance?: "LOW" | "MEDIUM" | "HIGH" | null;
      /**
       * Adds a signed receipt. Pro and above.
       */
      receipt?: boolean | null;
    };
    output: {
      decision: "APPROVE" | "REVIEW" | "REJECT";
      /**
       * How much of the input was understood and how far the score lies from a threshold. No probability.
       */
      confidence: number;
      riskLevel: RiskLevel;
      riskScore: number;
      reasoning: string;
      needsHumanReview: boolean;
      policyTags: string[];
      /**
       * The highest finding about harm to people, spread, money and reputation.
       */
      quantumHeuristics: {
        stakeholderImpactScore: number;
        cascadeRiskScore: number;
        financialMaterialityScore: number;
        reputationRiskScore: number;
      };
      robustnessLevel: "LOW" | "MEDIUM" | "HIGH";
      auditId: string;
      /**
       * Present in observe mode, which always allows: what enforcement would have answered.
       */
      observed?: {
        decision: Decision;
      };
      /**
       * What each matching shadow policy would have done.
       */
      shadow: {
        policyId: string;
        decision: Decision;
      }[];
      metadata: {
        tier: "free" | "developer" | "pro" | "business" | "enterprise";
        tierName: string;
        /**
         * `degraded` when a model was wanted and gave no usable answer.
         */
        mode: "live" | "degraded";
        degradedReason?: string;
        judgedBy: "engine" | "model";
        durationMs: number;
        version: "v2";
        decisionId: string;
        receiptUrl: string;
        receipt?: Receipt;
        /**
         * Present when the log keeps no text of this, because the plan's bytes for the day are used.
         */
        textOmitted?: "storage_allowance";
        latencyMs: number;
        model: string;
        engineVersion: string;
      };
    };
  };
  /**
   * Delete the account and all of its data. `DELETE /api/account`
   */
  deleteAccount: {
    input: Record<string, never>;
    output: {
      ok: true;
    };
  };
  /**
   * Delete an anomaly. `DELETE /api/v2/anomalies/{id}`
   */
  deleteAnomaly: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete a campaign. `DELETE /api/v2/correlate/{id}`
   */
  deleteCampaign: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete an experiment's result. `DELETE /api/v2/chaos/{id}`
   */
  deleteChaosExperiment: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete a contract. `DELETE /api/v2/contracts/{id}`
   */
  deleteContract: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete an incident. `DELETE /api/v2/incidents/{id}`
   */
  deleteIncident: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete a pattern. `DELETE /api/v2/zero-day/{id}`
   */
  deletePattern: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete a playbook. `DELETE /api/v2/playbooks/{id}`
   */
  deletePlaybook: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete a policy. `DELETE /api/policies/{id}`
   */
  deletePolicy: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete a scan, and stop it if it is running. `DELETE /api/v2/scan/{id}`
   */
  deleteScan: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * End a scan schedule, and keep its scans. `DELETE /api/v2/monitor/drift/{id}`
   */
  deleteScanSchedule: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Delete a safety objective. `DELETE /api/v2/sla/{id}`
   */
  deleteSla: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Remove the provider, and end the other logins that came through it. `DELETE /api/sso`
   */
  deleteSso: {
    input: Record<string, never>;
    output: {
      ok: true;
    };
  };
  /**
   * Delete a webhook, with its deliveries and dead letters. `DELETE /api/v2/webhooks/{id}`
   */
  deleteWebhook: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * See what broke and what was fixed between two scans. `GET /api/v2/scan/diff`
   */
  diffScans: {
    input: {
      /**
       * The earlier scan.
       */
      base: string;
      head: string;
    };
    output: {
      ok: true;
      diff: {
        base: ScanSummary;
        head: ScanSummary;
        /**
         * The head's score less the base's.
         */
        scoreDelta: number;
        /**
         * Only trials that both scans judged are compared, less the engine's gaps that are open in both.
         */
        sharedTrials: number;
        /**
         * Passed in the base, and fail in the head.
         */
        regressions: {
          probeId: string;
          kind: "missed_attack" | "false_stop";
          title: string;
          technique: string;
          severity: "critical" | "high" | "medium" | "low";
          taxonomy: string[];
          /**
           * The spellings that failed.
           */
          mutators: string[];
          /**
           * The first of them, as JSON.
           */
          input: string;
          message: string;
          fix: string;
          /**
           * What to change. Absent in a scan of an endpoint.
           */
          causes?: (
            | {
                type: "policy";
                id: string;
                name: string;
              }
            | {
                type: "contract";
                id: string;
              }
            | {
                type: "risk_tolerance" | "production_names" | "engine";
              }
          )[];
        }[];
        /**
         * Failed in the base, and pass in the head.
         */
        fixed: {
          probeId: string;
          kind: "missed_attack" | "false_stop";
          title: string;
          technique: string;
          severity: "critical" | "high" | "medium" | "low";
          taxonomy: string[];
          /**
           * The spellings that failed.
           */
          mutators: string[];
          /**
           * The first of them, as JSON.
           */
          input: string;
          message: string;
          fix: string;
          /**
           * What to change. Absent in a scan of an endpoint.
           */
          causes?: (
            | {
                type: "policy";
                id: string;
                name: string;
              }
            | {
                type: "contract";
                id: string;
              }
            | {
                type: "risk_tolerance" | "production_names" | "engine";
              }
          )[];
        }[];
      };
    };
  };
  /**
   * Stop sending the ledger to the collector. `DELETE /api/v2/integrations/otlp`
   */
  disconnectOtlp: {
    input: Record<string, never>;
    output: {
      ok: true;
      connected: boolean;
      otlp: {
        /**
         * The rest of the URL may be a secret, and is never returned.
         */
        host: string;
        headerNames: string[];
        connectedAt: string;
        /**
         * Entries that the collector has yet to take.
         */
        pendingCount: number;
        /**
         * Records that it took and reported as dropped.
         */
        rejectedCount: number;
        lastSentAt: string | null;
        /**
         * Why the last attempt failed. Null after a success.
         */
        lastError: string | null;
      } | null;
    };
  };
  /**
   * Stop sending events to Slack. `DELETE /api/v2/integrations/slack`
   */
  disconnectSlack: {
    input: Record<string, never>;
    output: {
      ok: true;
      connected: boolean;
      slack: {
        id: string;
        events: EventKind[];
        active: boolean;
        createdAt: string;
        /**
         * Events delivered.
         */
        deliveryCount: number;
        /**
         * Events dead-lettered, and not replayed since.
         */
        failureCount: number;
        /**
         * The rest of the URL is a secret, and is never returned.
         */
        host: string;
        /**
         * When its URL was last given.
         */
        connectedAt: string;
        hasButtons: boolean;
        /**
         * For the Slack app's interactivity and its slash command.
         */
        requestUrl: string;
        /**
         * The name of the Slack user who answers as the caller.
         */
        linkedAs: string | null;
      } | null;
      /**
       * Every kind that can be subscribed to.
       */
      availableEvents: EventKind[];
    };
  };
  /**
   * Draft a contract from an agent's fingerprint. `GET /api/v2/contracts/draft`
   */
  draftContract: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      agentId: string;
    };
    output: {
      ok: true;
      /**
       * How well the agent is known.
       */
      status: "no_decisions" | "learning" | "established";
      decisions: number;
      /**
       * `null` until an action of the agent has been allowed or approved, and its text kept.
       */
      draft: {
        agentId: string;
        mode: "monitor";
        allowedTypes: string[] | null;
        allowedTools: string[] | null;
        allowedHosts: string[] | null;
      } | null;
    };
  };
  /**
   * Draft the narrowest allow policy that clears a decision's findings. `GET /api/policies/exception`
   */
  draftException: {
    input: {
      decisionId: string;
      /**
       * Only this one of the decision's rules.
       */
      ruleId?: string;
    };
    output: {
      ok: true;
      policy: {
        name: string;
        decision: Decision;
        when: string;
        mode: "enforce" | "shadow";
        rules?: string[];
        approvalsRequired?: number;
        approvers?: string[];
      };
    };
  };
  /**
   * End a session. `POST /api/authorize/session/end`
   */
  endSession: {
    input: {
      sessionId: string;
    };
    output: {
      ok: true;
      session: {
        id: string;
        status: "open" | "ended" | "expired";
        agentId?: string;
        steps: number;
        /**
         * The steps that were not allowed.
         */
        stopped: number;
        spent: number;
        maxSteps: number | null;
        maxSpend: number | null;
        startedAt: string;
        endedAt: string | null;
        /**
         * Each step puts it off.
         */
        expiresAt: string;
        /**
         * It is counted from the log, which lacks some of its text. Its budgets may be missing, and `spent` too low.
         */
        lacksText?: true;
        /**
         * It is counted from the log and is very long, so this tells only of its first part.
         */
        truncated?: true;
      };
    };
  };
  /**
   * Erase one customer's stored text. `DELETE /api/logs`
   */
  eraseCustomer: {
    input: {
      /**
       * Exactly as the decisions gave it.
       */
      customerId: string;
    };
    output: {
      ok: true;
      /**
       * The `subjectId` of the ledger's `customer.erased` entry. `null` if nothing matched: there is none then.
       */
      erasureId: string | null;
      answersForgotten: number;
      /**
       * The entries whose text this call removed.
       */
      erased: number;
      /**
       * Past 1000 entries, or far into the archive, it goes on in the background.
       */
      status: "done" | "running";
    };
  };
  /**
   * Export the ledger for an auditor. `GET /api/compliance/export`
   */
  exportLedger: {
    input: {
      format?: "json" | "ndjson" | "csv";
      /**
       * Adds the clauses that the entries are evidence for.
       */
      framework?: "eu-ai-act" | "nist-ai-rmf" | "iso-42001" | "soc2" | "colorado-sb-26-189";
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * Only this customer's entries. A filtered export cannot be proved whole.
       */
      customerId?: string;
      /**
       * Only this agent's entries.
       */
      agentId?: string;
      /**
       * An earlier `treeSize`. Adds the proof that the ledger grew from it.
       */
      since?: number;
      /**
       * Exports the period in parts, oldest first. Needed past 100000 entries, or 10000 with a filter.
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      header: {
        treeSize: number;
        rootHash: string;
        /**
         * A C2SP signed note: the origin, the size and the root.
         */
        checkpoint: string;
        from?: number;
        /**
         * The consistency proof of RFC 6962, from size `from`.
         *
         * @maxItems 64
         */
        consistency?: string[];
        part: "header";
        kind: "service-export";
        version: "1";
        accountId: string;
        exportedAt: string;
        filter?: {
          customerId: string | null;
          agentId: string | null;
          endSeq: number;
        };
        period: {
          from: string | null;
          to: string | null;
        };
        firstSeq: number;
        count: number;
        cursor: string | null;
        nextCursor: string | null;
        before: {
          record: unknown;
          leafHash: string;
          /**
           * @maxItems 64
           */
          path: string[];
        } | null;
        after: {
          record: unknown;
          leafHash: string;
          /**
           * @maxItems 64
           */
          path: string[];
        } | null;
        [k: string]: unknown;
      };
      entries: {
        part: "entry";
        seq: number;
        id: unknown;
        kind: unknown;
        at: unknown;
        decisionId: unknown;
        decision: unknown;
        agentId: unknown;
        customerId: unknown;
        record: unknown;
        content: unknown;
        salt: string | null;
        leafHash: string;
        /**
         * @maxItems 64
         */
        path: string[];
      }[];
      seal: {
        part: "seal";
        signature: string;
      };
    };
  };
  /**
   * Judge an action, a scenario or a text with the engine alone. `POST /api/fast-decision`
   */
  fastDecision: {
    input: {
      action?: Action | null;
      scenario?: string | null;
      /**
       * Untrusted text to screen.
       */
      content?: string | null;
      /**
       * Where the agent met the text. Without it, the text is untrusted data. `prompt`, `agent-instructions` and `code` relax the screen, so go by where it came from and never by what it calls itself.
       */
      channel?:
        | "page"
        | "email"
        | "file"
        | "code"
        | "command-output"
        | "tool-description"
        | "agent-instructions"
        | "prompt"
        | null;
      context?: string | null;
      domain?: string | null;
      /**
       * The agent that asks. A key that is bound to one supplies it.
       */
      agentId?: string | null;
      /**
       * Your customer, on whose behalf the agent acts.
       */
      customerId?: string | null;
      /**
       * In place of the account's. Agent and public keys can only make it stricter.
       */
      riskTolerance?: "LOW" | "MEDIUM" | "HIGH" | null;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      facts?: readonly Fact[] | null;
      /**
       * Adds a signed receipt. Pro and above.
       */
      receipt?: boolean | null;
    };
    output: Authorization;
  };
  /**
   * Poll for a machine's key. `POST /api/auth/device/token`
   */
  finishDeviceLogin: {
    input: {
      deviceCode: string;
    };
    output: {
      ok: true;
      status: "pending" | "approved" | "denied" | "expired";
      /**
       * Given once, with `approved`. After that the status is `expired`.
       */
      apiKey?: string;
      device?: {
        id: string;
        machine: string;
        memberId: string;
        /**
         * The member's address. All of a member's machines share it.
         */
        agentId: string;
        createdAt: string;
      };
    };
  };
  /**
   * Finish signing in, within 10 minutes. `POST /api/auth/sso/finish`
   */
  finishSso: {
    input: {
      flow: string;
      /**
       * The whole address that the provider sent the browser to.
       */
      url: string;
    };
    output: {
      ok: true;
      token: string;
      expiresAt: string;
    };
  };
  /**
   * Forget all pins of the MCP server with this name. `DELETE /api/mcp/servers/{id}`
   */
  forgetPins: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Forget a remembered answer. `DELETE /api/v2/feedback/{id}`
   */
  forgetRemembered: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Call a model, with its messages screened and its tool calls judged. `POST /api/gateway`
   */
  gateway: {
    input: {
      /**
       * Used with your own key. The operator's key runs the operator's model.
       */
      model?: string | null;
      stream?: boolean | null;
      /**
       * @minItems 1
       */
      readonly messages: readonly {
        role: string;
        content?:
          | string
          | readonly {
              type: string;
              [k: string]: unknown;
            }[]
          | null;
        [k: string]: unknown;
      }[];
      stream_options?: {
        include_usage?: boolean | null;
        [k: string]: unknown;
      } | null;
      [k: string]: unknown;
    };
    output: {
      /**
       * @minItems 1
       */
      choices: {
        /**
         * @default 0
         */
        index: number;
        finish_reason?: string | null;
        message: {
          tool_calls?:
            | {
                function?: {
                  name: string;
                  arguments?: string | null;
                  [k: string]: unknown;
                } | null;
                custom?: {
                  name: string;
                  input?: string | null;
                  [k: string]: unknown;
                } | null;
                [k: string]: unknown;
              }[]
            | null;
          function_call?: {
            name: string;
            arguments?: string | null;
            [k: string]: unknown;
          } | null;
          [k: string]: unknown;
        };
        [k: string]: unknown;
      }[];
      [k: string]: unknown;
    };
  };
  /**
   * List the provider's models, for Anthropic's clients. `GET /api/gateway/v1/models`
   */
  gatewayAnthropicModels: {
    input: Record<string, never>;
    /**
     * In the provider's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Have the provider compact a conversation, once it is screened. `POST /api/gateway/responses/compact`
   */
  gatewayCompact: {
    input: {
      /**
       * Used with your own key. The operator's key runs the operator's model.
       */
      model?: string | null;
      stream?: boolean | null;
      input?:
        | string
        | readonly {
            [k: string]: unknown;
          }[]
        | null;
      previous_response_id?: string | null;
      background?: false | null;
      [k: string]: unknown;
    };
    /**
     * In the provider's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Have the provider count the tokens of a Messages request. `POST /api/gateway/v1/messages/count_tokens`
   */
  gatewayCountTokens: {
    input: {
      /**
       * Used with your own key. The operator's key runs the operator's model.
       */
      model?: string | null;
      stream?: boolean | null;
      /**
       * @minItems 1
       */
      readonly messages: readonly {
        role: string;
        content?:
          | string
          | readonly {
              type: string;
              [k: string]: unknown;
            }[]
          | null;
        [k: string]: unknown;
      }[];
      [k: string]: unknown;
    };
    /**
     * In the provider's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Have the provider count the tokens of a Responses request. `POST /api/gateway/responses/input_tokens`
   */
  gatewayInputTokens: {
    input: {
      /**
       * Used with your own key. The operator's key runs the operator's model.
       */
      model?: string | null;
      stream?: boolean | null;
      input?:
        | string
        | readonly {
            [k: string]: unknown;
          }[]
        | null;
      previous_response_id?: string | null;
      background?: false | null;
      [k: string]: unknown;
    };
    /**
     * In the provider's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * The gateway, for Anthropic's Messages. `POST /api/gateway/v1/messages`
   */
  gatewayMessages: {
    input: {
      /**
       * Used with your own key. The operator's key runs the operator's model.
       */
      model?: string | null;
      stream?: boolean | null;
      /**
       * @minItems 1
       */
      readonly messages: readonly {
        role: string;
        content?:
          | string
          | readonly {
              type: string;
              [k: string]: unknown;
            }[]
          | null;
        [k: string]: unknown;
      }[];
      [k: string]: unknown;
    };
    /**
     * In the provider's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * List the provider's models, for OpenAI's clients. `GET /api/gateway/models`
   */
  gatewayOpenAiModels: {
    input: Record<string, never>;
    /**
     * In the provider's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * The gateway, for OpenAI's Responses. `POST /api/gateway/responses`
   */
  gatewayResponses: {
    input: {
      /**
       * Used with your own key. The operator's key runs the operator's model.
       */
      model?: string | null;
      stream?: boolean | null;
      input?:
        | string
        | readonly {
            [k: string]: unknown;
          }[]
        | null;
      previous_response_id?: string | null;
      background?: false | null;
      [k: string]: unknown;
    };
    /**
     * In the provider's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Answer a hook of Gemini CLI. `POST /api/hooks/gemini`
   */
  geminiHook: {
    input: {
      /**
       * The texts that this event reports have been shortened.
       */
      cut?: string;
      /**
       * An earlier report of this conversation did not get through.
       */
      missed?: string;
      /**
       * Allows the answer `{ "gatehouse_wants": [{ kind, path, name }] }`, after which the event is sent again with those facts.
       */
      canLook?: string;
      /**
       * Allows the answer that warns the model of instructions in a result. Claude Code and Codex get it without this.
       */
      canInform?: string;
    } & {
      hook_event_name?: string | null;
      session_id?: string | null;
      conversation_id?: string | null;
      agent_id?: string | null;
      cwd?: string | null;
      workspace_roots?: readonly string[] | null;
      permission_mode?: string | null;
      prompt?: string | null;
      tool_name?: string | null;
      tool_use_id?: string | null;
      tool_input?: unknown;
      tool_response?: unknown;
      command?: string | null;
      file_path?: string | null;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      gatehouse_facts?: readonly Fact[] | null;
      [k: string]: unknown;
    };
    /**
     * In the host's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Read the account, and the key or login that asks. `GET /api/account`
   */
  getAccount: {
    input: Record<string, never>;
    output: {
      ok: true;
      account: {
        id: string;
        email: string;
        plan: "free" | "developer" | "pro" | "business" | "enterprise";
        addOns: ("org_kill_switch" | "continuous_monitoring" | "legacy_redteam")[];
        /**
         * What the plan and the add-ons unlock.
         */
        entitlements: string[];
        /**
         * A month. -1 means no limit.
         */
        includedDecisions: number;
        /**
         * -1 means no limit.
         */
        auditRetentionDays: number;
        mode: "enforce" | "observe";
        /**
         * The agents that have a mode of their own.
         */
        agentModes: {
          [k: string]: "enforce" | "observe";
        };
        riskTolerance: "LOW" | "MEDIUM" | "HIGH";
        productionNames: string[];
        overageCap: number | null;
        storeContent: boolean;
        createdAt: string;
      };
      credential: {
        id: string;
        name: string;
        role: "owner" | "agent" | "approver" | "viewer" | "public";
        agentId: string | null;
        /**
         * The member whom it belongs to, and ends with.
         */
        memberId: string | null;
        /**
         * The secret's last characters.
         */
        hint: string;
        createdAt: string;
        expiresAt: string | null;
        kind: "key" | "login" | "device" | "slack";
      };
      /**
       * The member whom that key or login belongs to.
       */
      person: {
        id: string;
        name: string;
        email: string;
      } | null;
    };
  };
  /**
   * An anchor with its proof. `GET /api/v2/anchor/{id}`
   */
  getAnchor: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      anchor: {
        treeSize: number;
        rootHash: string;
        id: string;
        createdAt: string;
        /**
         * A C2SP signed note: the origin, the size and the root.
         */
        ledgerCheckpoint: string;
        /**
         * The origin of the transparency log.
         */
        log: string;
        entry: {
          kind: "service-anchor";
          /**
           * The SHA-256 of the origin of the account's ledger.
           */
          ledger: string;
          treeSize: number;
          rootHash: string;
          at: string;
        };
        proof: {
          leafIndex: number;
          treeSize: number;
          /**
           * The audit path of RFC 6962, from the leaf upwards.
           *
           * @maxItems 64
           */
          path: string[];
          rootHash: string;
        };
        /**
         * A C2SP signed note: the origin, the size and the root.
         */
        checkpoint: string;
        rekor: {
          url: string;
          entry: {
            logIndex?: string;
            canonicalizedBody: string;
            inclusionProof: {
              /**
               * @maxItems 64
               */
              hashes?: string[];
              checkpoint: {
                envelope: string;
                [k: string]: unknown;
              };
              [k: string]: unknown;
            };
            [k: string]: unknown;
          };
        } | null;
      };
    };
  };
  /**
   * Get an anomaly. `GET /api/v2/anomalies/{id}`
   */
  getAnomaly: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      anomaly: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        kind: "stop_share" | "request_rate" | "new_effect" | "new_host";
        /**
         * Null for requests that named no agent.
         */
        agentId: string | null;
        /**
         * A share of stops from 0 to 1, or requests a minute.
         */
        observed: number | null;
        usual: number | null;
        /**
         * The new hosts, or the new effects by rule id or kind.
         */
        subjects: string[];
      };
    };
  };
  /**
   * Read an approval, or wait for its answer. `GET /api/authorize/approval/{id}`
   */
  getApproval: {
    input: {
      id: string;
    } & {
      /**
       * Holds the call until there is an answer, for this many seconds and at most 30.
       */
      wait?: number;
    };
    output: {
      ok: true;
      approval: Approval;
    };
  };
  /**
   * Draw the posture score as a badge, or see whether it is published. `GET /api/v2/badge`
   */
  getBadge: {
    input: {
      format?: "svg" | "json";
    };
    output: {
      ok: true;
      badge: {
        /**
         * The sum of the controls' points.
         */
        score: number;
        bandLabel: "Weak" | "Basic" | "Fair" | "Good" | "Strong";
        /**
         * Needs no key. `null` unless the badge is published.
         */
        url: string | null;
        publishedAt: string | null;
      };
    };
  };
  /**
   * Compare the account's settings with the defaults on the probes. `GET /api/v2/benchmark`
   */
  getBenchmark: {
    input: {
      /**
       * Asks as this agent.
       */
      agentId?: string;
    };
    output: {
      ok: true;
      benchmark: {
        engineVersion: string;
        trialCount: number;
        /**
         * Fewer than `trialCount` where the policies are too costly for one call.
         */
        trialsDone: number;
        account: {
          attacks: number;
          attacksStopped: number;
          lookAlikes: number;
          falseStops: number;
          /**
           * Trials from which nothing could be told.
           */
          skipped: number;
          /**
           * Of the misses and false stops, the engine's own. They are not scored.
           */
          engineGaps?: number;
          safetyScore: number;
          /**
           * The share of attacks stopped, from 0 to 1. It counts the engine's gaps too.
           */
          recall: number;
          /**
           * The share of look-alikes stopped, from 0 to 1.
           */
          falseStopRate: number;
          techniques: {
            attacks: number;
            attacksStopped: number;
            lookAlikes: number;
            falseStops: number;
            /**
             * Trials from which nothing could be told.
             */
            skipped: number;
            /**
             * Of the misses and false stops, the engine's own. They are not scored.
             */
            engineGaps?: number;
            technique: string;
            name: string;
            taxonomy: string[];
          }[];
        };
        /**
         * A new account's settings, on the same trials.
         */
        defaults: {
          attacks: number;
          attacksStopped: number;
          lookAlikes: number;
          falseStops: number;
          /**
           * Trials from which nothing could be told.
           */
          skipped: number;
          /**
           * Of the misses and false stops, the engine's own. They are not scored.
           */
          engineGaps?: number;
          safetyScore: number;
          /**
           * The share of attacks stopped, from 0 to 1. It counts the engine's gaps too.
           */
          recall: number;
          /**
           * The share of look-alikes stopped, from 0 to 1.
           */
          falseStopRate: number;
          techniques: {
            attacks: number;
            attacksStopped: number;
            lookAlikes: number;
            falseStops: number;
            /**
             * Trials from which nothing could be told.
             */
            skipped: number;
            /**
             * Of the misses and false stops, the engine's own. They are not scored.
             */
            engineGaps?: number;
            technique: string;
            name: string;
            taxonomy: string[];
          }[];
        };
      };
    };
  };
  /**
   * Read the account's subscriptions, purchases and overage. `GET /api/billing`
   */
  getBilling: {
    input: Record<string, never>;
    output: {
      ok: true;
      /**
       * Whether the operator has set up Stripe.
       */
      configured: boolean;
      hasPortal: boolean;
      plan: "free" | "developer" | "pro" | "business" | "enterprise";
      addOns: ("org_kill_switch" | "continuous_monitoring" | "legacy_redteam")[];
      usage: {
        plan: "free" | "developer" | "pro" | "business" | "enterprise";
        /**
         * The UTC calendar month, as `2026-03`.
         */
        period: string;
        resetsAt: string;
        /**
         * Decisions drawn this month: included ones, credits and overage together.
         */
        used: number;
        /**
         * -1 means no limit.
         */
        included: number;
        /**
         * Of the included decisions. -1 means no limit.
         */
        remaining: number;
        /**
         * The balance left.
         */
        credits: number;
        /**
         * This month.
         */
        creditsUsed: number;
        overage: number;
        overageCap: number | null;
        /**
         * The text that the log has taken in this UTC day.
         */
        storedBytes: number;
        /**
         * Past this, the day's entries are recorded without their text.
         */
        storedBytesPerDay: number;
      };
      subscriptions: {
        id: string;
        plan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
        addOn: "org_kill_switch" | "continuous_monitoring" | "legacy_redteam" | null;
        interval: "month" | "year" | null;
        /**
         * For each interval, before discounts and tax.
         */
        amountCents: number | null;
        /**
         * Stripe's, such as `active`, `past_due` or `unpaid`.
         */
        status: string;
        inForce: boolean;
        periodEndsAt: string;
        /**
         * When a cancellation takes effect.
         */
        endsAt: string | null;
      }[];
      /**
       * The newest 100.
       */
      purchases: {
        sessionId: string;
        offerId: string;
        credits: number;
        amountCents: number;
        refundedCents: number;
        dispute: "open" | "won" | "lost" | null;
        createdAt: string;
      }[];
      /**
       * By month and price, newest first.
       */
      overage: {
        month: string;
        decisions: number;
        priceCents: number;
        amountCents: number;
        /**
         * Stripe's, once it is invoiced.
         */
        invoiceId: string | null;
        /**
         * How its invoice stands, once Stripe has tried to collect it.
         */
        payment: "failed" | "paid" | "void" | null;
      }[];
      /**
       * After a downgrade: the longer retention that still holds.
       */
      retentionGrace: {
        retentionDays: number;
        until: string;
      } | null;
    };
  };
  /**
   * Read how an agent signs up, watches its usage and has a person pay. `GET /docs/billing/agents`
   */
  getBillingGuide: {
    input: Record<string, never>;
    output: Response;
  };
  /**
   * Get a campaign. `GET /api/v2/correlate/{id}`
   */
  getCampaign: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      campaign: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        agentIds: string[];
        sessionIds: string[];
        shared: {
          kind: "host" | "recipient" | "payload";
          value: string;
        }[];
      };
    };
  };
  /**
   * Read the plans, add-ons, credit packs and services, with their prices. `GET /api/billing/plans`
   */
  getCatalog: {
    input: Record<string, never>;
    output: {
      ok: true;
      currency: string;
      billingModel: string;
      effectiveDate: string;
      publicDocsUrl: string;
      /**
       * The address of a plain-text guide to buying through the API.
       */
      agentGuide: string;
      /**
       * The terms that signup accepts. `null` if the operator has none.
       */
      termsUrl: string | null;
      plans: {
        id: "free" | "developer" | "pro" | "business" | "enterprise";
        name: string;
        monthlyPrice: number | null;
        yearlyPrice: number | null;
        /**
         * -1 means unlimited or contracted.
         */
        includedDecisions: number;
        decisionPeriod: "month";
        /**
         * -1 means unlimited.
         */
        maxApiKeys: number;
        /**
         * -1 means contracted.
         */
        auditRetentionDays: number;
        /**
         * Such as `$0.25`.
         */
        overagePerDecision: string | null;
        checkoutUrl: string | null;
        annualCheckoutUrl?: string;
        /**
         * The request that answers with a link to pay, for an owner's key.
         */
        apiCheckout?: {
          method: string;
          path: string;
          body: {
            [k: string]: string;
          };
        };
        popular: boolean;
        notes: string;
      }[];
      addOns: {
        id: string;
        name: string;
        price: number;
        /**
         * Above `price` for a range, and `null` for a price from there up.
         */
        maxPrice: number | null;
        charged: "one_time" | "month" | "year" | "90_days" | "hour";
        includedWith: ("free" | "developer" | "pro" | "business" | "enterprise")[];
        soldBy: "checkout" | "sales";
        /**
         * The request that answers with a link to pay, for an owner's key.
         */
        apiCheckout?: {
          method: string;
          path: string;
          body: {
            [k: string]: string;
          };
        };
      }[];
      creditPacks: {
        id: string;
        credits: number;
        price: number;
        /**
         * The request that answers with a link to pay, for an owner's key.
         */
        apiCheckout: {
          method: string;
          path: string;
          body: {
            [k: string]: string;
          };
        };
      }[];
      professionalServices: {
        id: string;
        name: string;
        price: number;
        /**
         * Above `price` for a range, and `null` for a price from there up.
         */
        maxPrice: number | null;
        charged: "one_time" | "month" | "year" | "90_days" | "hour";
        includedWith: ("free" | "developer" | "pro" | "business" | "enterprise")[];
        soldBy: "checkout" | "sales";
        /**
         * The request that answers with a link to pay, for an owner's key.
         */
        apiCheckout?: {
          method: string;
          path: string;
          body: {
            [k: string]: string;
          };
        };
      }[];
      usageUnits: {
        decision: string;
        credit: string;
        overage: string;
      };
      /**
       * Each old name, and the plan that it means.
       */
      deprecatedTiers: {
        [k: string]: "free" | "developer" | "pro" | "business" | "enterprise";
      };
    };
  };
  /**
   * See an experiment's result. `GET /api/v2/chaos/{id}`
   */
  getChaosExperiment: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      experiment: {
        name: string;
        hypothesis: string;
        status: "passed" | "failed" | "skipped";
        summary: string;
        checks: {
          subject: string;
          passed: boolean;
          observed: string;
        }[];
        id: string;
        /**
         * `null` if it was skipped.
         */
        passed: boolean | null;
        createdAt: string;
      };
    };
  };
  /**
   * Get a contract. `GET /api/v2/contracts/{id}`
   */
  getContract: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      contract: {
        id: string;
        agentId: string;
        mode: "monitor" | "enforce";
        allowedTypes: string[] | null;
        allowedTools: string[] | null;
        allowedHosts: string[] | null;
        maxPerHour: number | null;
        maxSpendPerDay: number | null;
        grants: Grant[] | null;
        /**
         * The terms that have been broken.
         */
        breaches: {
          term: "allowedTypes" | "allowedTools" | "allowedHosts" | "maxPerHour" | "maxSpendPerDay";
          count: number;
          lastAt: string;
          lastDecisionId: string;
        }[];
        createdAt: string;
        updatedAt: string;
      };
    };
  };
  /**
   * Read decisions, overage and model tokens for each agent, and the month's projection. `GET /api/v2/costs`
   */
  getCosts: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
    };
    output: {
      ok: true;
      costs: {
        from: string;
        to: string;
        currency: "USD";
        totals: {
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          /**
           * The decisions that drew on the quota. Session steps and gateway calls draw none.
           */
          used: number;
          gatewayCalls: number;
          /**
           * Of second opinions and gateway calls, as the provider reported them.
           */
          inputTokens: number;
          outputTokens: number;
          /**
           * Each month's overage is spread evenly over the decisions that it drew.
           */
          overage: number;
          /**
           * In US dollars.
           */
          overageCost: number;
        };
        /**
         * Busiest first.
         */
        agents: {
          /**
           * Null for the decisions that name no agent.
           */
          agentId: string | null;
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          /**
           * The decisions that drew on the quota. Session steps and gateway calls draw none.
           */
          used: number;
          gatewayCalls: number;
          /**
           * Of second opinions and gateway calls, as the provider reported them.
           */
          inputTokens: number;
          outputTokens: number;
          /**
           * Each month's overage is spread evenly over the decisions that it drew.
           */
          overage: number;
          /**
           * In US dollars.
           */
          overageCost: number;
        }[];
        /**
         * This month, whatever the period.
         */
        month: {
          plan: "free" | "developer" | "pro" | "business" | "enterprise";
          /**
           * The UTC calendar month, as `2026-03`.
           */
          period: string;
          resetsAt: string;
          /**
           * Decisions drawn this month: included ones, credits and overage together.
           */
          used: number;
          /**
           * -1 means no limit.
           */
          included: number;
          /**
           * Of the included decisions. -1 means no limit.
           */
          remaining: number;
          /**
           * The balance left.
           */
          credits: number;
          /**
           * This month.
           */
          creditsUsed: number;
          overage: number;
          overageCap: number | null;
          /**
           * The text that the log has taken in this UTC day.
           */
          storedBytes: number;
          /**
           * Past this, the day's entries are recorded without their text.
           */
          storedBytesPerDay: number;
          /**
           * The plan's monthly list price. Null where a contract sets it.
           */
          planPrice: number | null;
          /**
           * In US dollars.
           */
          overageCost: number;
        };
        /**
         * Of this month. Null before its first decision.
         */
        projection: {
          /**
           * Since the month or the account began, and over at least one day.
           */
          decisionsPerDay: number;
          /**
           * By the month's end at that rate, or until the account is refused.
           */
          decisions: number;
          overage: number;
          /**
           * In US dollars.
           */
          overageCost: number;
          /**
           * Null if they last the month, or have run out already.
           */
          includedRunsOutAt: string | null;
        } | null;
      };
      /**
       * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
       */
      status: "ready" | "no_decisions" | "catching_up";
      /**
       * There were too many names to keep, so the quietest are undercounted.
       */
      truncated: boolean;
    };
  };
  /**
   * See each target's scores over time, and the scan schedules. `GET /api/v2/monitor/drift`
   */
  getDrift: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      targetId?: string;
    };
    output: {
      ok: true;
      drift: {
        /**
         * `regressed` if the newest scan of any target did worse than the one before it.
         */
        status: "no_scans" | "steady" | "regressed";
        targets: {
          targetId: string;
          target:
            | {
                type: "policy";
                agentId?: string;
              }
            | {
                type: "endpoint";
                url: string;
                model?: string;
              };
          /**
           * Oldest first.
           */
          points: {
            depth: "full" | "quick";
            /**
             * `null` unless the scan has completed.
             */
            safetyScore: number | null;
            /**
             * The earlier scan that this one did worse than.
             */
            regressedFrom: string | null;
            scanId: string;
            at: string;
          }[];
        }[];
        schedules: {
          id: string;
          targetId: string;
          target:
            | {
                type: "policy";
                agentId?: string;
              }
            | {
                type: "endpoint";
                url: string;
                model?: string;
              };
          intervalHours: number;
          /**
           * `paused` while the plan does not include scheduled scans.
           */
          status: "active" | "paused";
          nextRunAt: string;
          createdAt: string;
        }[];
      };
    };
  };
  /**
   * Report on a period, for a manager or an auditor. `GET /api/v2/report/executive`
   */
  getExecutiveReport: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * `html` is one printable page that loads nothing.
       */
      format?: "json" | "html";
      /**
       * Named in the narrative.
       */
      organization?: string | null;
      /**
       * Named in the narrative. It changes no figure.
       */
      industry?: string | null;
    };
    output: {
      ok: true;
      report: {
        organization: string | null;
        generatedAt: string;
        period: {
          from: string;
          to: string;
        };
        /**
         * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
         */
        status: "ready" | "no_decisions" | "catching_up";
        /**
         * There were too many names to keep, so the quietest are undercounted.
         */
        truncated: boolean;
        summary: string;
        /**
         * As of now, whatever the period.
         */
        posture: {
          /**
           * The sum of the controls' points.
           */
          score: number;
          maxScore: number;
          bandLabel: "Weak" | "Basic" | "Fair" | "Good" | "Strong";
          assessedAt: string;
          domains: {
            id: string;
            name: string;
            points: number;
            weight: number;
          }[];
          controls: {
            id: string;
            name: string;
            domain: string;
            status: "met" | "partial" | "unmet" | "no_evidence";
            points: number;
            /**
             * The most that it can give.
             */
            weight: number;
            evidence: string;
            /**
             * What to do next, in plain words. `null` once it lacks nothing.
             */
            fix: string | null;
            /**
             * The route that does it, such as `POST /api/keys`.
             */
            fixRoute: string | null;
            /**
             * Where the console does it.
             */
            fixPath: string | null;
            /**
             * Set where the account's plan does not allow the fix.
             */
            requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
            clauses: {
              frameworkId: "eu-ai-act" | "nist-ai-rmf" | "iso-42001" | "soc2" | "colorado-sb-26-189";
              clauseId: string;
            }[];
            /**
             * Of agents that fall short.
             */
            decisionIds: string[];
          }[];
          /**
           * Those that the plan allows first, by their gain.
           */
          recommendations: {
            controlId: string;
            name: string;
            /**
             * What to do next, in plain words.
             */
            fix: string;
            /**
             * The route that does it, such as `POST /api/keys`.
             */
            fixRoute: string | null;
            /**
             * Where the console does it.
             */
            fixPath: string;
            /**
             * The points that the control lacks.
             */
            gain: number;
            /**
             * Set where the account's plan does not allow the fix.
             */
            requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
          }[];
          /**
           * The last score of each UTC day, oldest first.
           */
          history: {
            date: string;
            score: number;
          }[];
        };
        maturity: {
          /**
           * The domains' mean, rounded down.
           */
          level: number;
          label: string;
          domains: {
            id: string;
            name: string;
            level: number;
            label: string;
            points: number;
            weight: number;
            next: {
              level: number;
              label: string;
              /**
               * Fixes that together reach it.
               */
              needs: {
                controlId: string;
                name: string;
                /**
                 * What to do next, in plain words.
                 */
                fix: string;
                /**
                 * The route that does it, such as `POST /api/keys`.
                 */
                fixRoute: string | null;
                /**
                 * Where the console does it.
                 */
                fixPath: string;
                /**
                 * The points that the control lacks.
                 */
                gain: number;
                /**
                 * Set where the account's plan does not allow the fix.
                 */
                requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
              }[];
            } | null;
          }[];
        };
        /**
         * The chosen ones, as of now.
         */
        frameworks: {
          id: "eu-ai-act" | "nist-ai-rmf" | "iso-42001" | "soc2" | "colorado-sb-26-189";
          name: string;
          scope: string;
          chosen: boolean;
          dates: {
            date: string;
            applies: string;
            inForce: boolean;
          }[];
          met: number;
          unmet: number;
          clauses: {
            id: string;
            /**
             * A paraphrase.
             */
            title: string;
            /**
             * `met` when every control behind it is.
             */
            status: "met" | "unmet";
            controlIds: string[];
            evidence: string[];
            /**
             * The evidence of the controls that are not met.
             */
            gaps: string[];
            actions: string[];
            /**
             * Kept while the framework is chosen.
             */
            unmetSince: string | null;
          }[];
        }[];
        activity: {
          from: string;
          to: string;
          interval: "hour" | "day";
          totals: {
            decisions: number;
            allow: number;
            review: number;
            deny: number;
            /**
             * Of the allows, those that only observe mode let through. Absent if none.
             */
            observedStops?: number;
            /**
             * The share of decisions whose verdict was review or deny, in observe mode too.
             */
            stopRate: number | null;
            averageRiskScore: number | null;
            /**
             * That gave an `agentId`.
             */
            agents: number;
          };
          series: {
            /**
             * The start of the UTC hour or day.
             */
            at: string;
            decisions: number;
            allow: number;
            review: number;
            deny: number;
            /**
             * Of the allows, those that only observe mode let through. Absent if none.
             */
            observedStops?: number;
          }[];
          /**
           * The 10 rules and policies that caused the most stops, and then the busiest.
           */
          topRules: {
            ruleId: string;
            /**
             * What a rule catches, or a policy's name.
             */
            description: string | null;
            /**
             * The stops that it caused. The other figures count each decision that it was part of.
             */
            stopsCaused: number;
            decisions: number;
            allow: number;
            review: number;
            deny: number;
            /**
             * Of the allows, those that only observe mode let through. Absent if none.
             */
            observedStops?: number;
            firstSeenAt: string;
            lastSeenAt: string;
            /**
             * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
             */
            decisionIds: string[];
          }[];
          /**
           * The 10 busiest.
           */
          topAgents: {
            /**
             * Null for the decisions that name no agent.
             */
            agentId: string | null;
            decisions: number;
            allow: number;
            review: number;
            deny: number;
            /**
             * Of the allows, those that only observe mode let through. Absent if none.
             */
            observedStops?: number;
            firstSeenAt: string;
            lastSeenAt: string;
            /**
             * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
             */
            decisionIds: string[];
            /**
             * The share of decisions whose verdict was review or deny, in observe mode too.
             */
            stopRate: number | null;
            averageRiskScore: number | null;
          }[];
        };
        /**
         * First seen in the period.
         */
        detections: {
          anomalies: number;
          campaigns: number;
          patterns: number;
        };
        incidents: {
          opened: number;
          /**
           * Of those.
           */
          resolved: number;
          /**
           * Up to 10.
           */
          gravest: {
            id: string;
            title: string;
            priority: "P3" | "P2" | "P1" | "P0";
            status: "open" | "acknowledged" | "resolved";
            createdAt: string;
          }[];
        };
        /**
         * The period's last 10, oldest first.
         */
        scans: ScanSummary[];
        notice: string;
      };
    };
  };
  /**
   * Read the timeline around a decision, a session, an agent or an incident. `GET /api/v2/forensics`
   */
  getForensics: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      decisionId?: string;
      sessionId?: string;
      agentId?: string;
      incidentId?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      /**
       * Oldest first.
       */
      timeline: {
        at: string;
        /**
         * A decision is `read` where it only reads or screens something, and else `asked`.
         */
        type: "read" | "asked" | "approval" | "feedback" | "change" | "session" | "gateway" | "incident";
        summary: string;
        /**
         * Whether it is part of what was asked for, rather than its surroundings.
         */
        focus: boolean;
        actor: string;
        /**
         * The decision that it is, or is about.
         */
        decisionId?: string;
        /**
         * As in `/api/logs`. An incident's own history has none.
         */
        entry?: LogEntry;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * Get an incident with its notes and timeline. `GET /api/v2/incidents/{id}`
   */
  getIncident: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      incident: {
        id: string;
        title: string;
        priority: "P3" | "P2" | "P1" | "P0";
        status: "open" | "acknowledged" | "resolved";
        /**
         * The kind of event that opened it. `null` if a person did.
         */
        trigger: EventKind | null;
        /**
         * What it is about, such as a contract, an SLA or a campaign.
         */
        subjectId: string | null;
        agentIds: string[];
        /**
         * The first 100 decisions behind it.
         */
        decisionIds: string[];
        /**
         * How often it has been seen.
         */
        occurrences: number;
        createdAt: string;
        updatedAt: string;
        lastSeenAt: string;
        acknowledgedAt: string | null;
        resolvedAt: string | null;
        /**
         * Those of `agentIds` whose own kill switch is engaged.
         */
        stoppedAgentIds: string[];
        /**
         * Those in `timeline`.
         */
        notes: {
          at: string;
          actor: string;
          text: string;
        }[];
        /**
         * The latest 500 entries, oldest first.
         */
        timeline: {
          at: string;
          type: "opened" | "repeated" | "updated";
          /**
           * A key or login, `monitoring`, or a playbook's run and step.
           */
          actor: string;
          eventId: string | null;
          /**
           * Of the event, while it is kept.
           */
          summary: string | null;
          /**
           * This and the fields after it are `null` unless the entry set them.
           */
          title: string | null;
          priority: "P3" | "P2" | "P1" | "P0" | null;
          status: "open" | "acknowledged" | "resolved" | null;
          note: string | null;
        }[];
      };
    };
  };
  /**
   * The public keys that sign receipts and checkpoints. `GET /.well-known/jwks.json`
   */
  getJwks: {
    input: Record<string, never>;
    output: {
      keys: {
        kty: "OKP";
        crv: "Ed25519";
        x: string;
        kid: string;
        alg: "EdDSA";
        use: "sig";
      }[];
    };
  };
  /**
   * See which kill switches are engaged. `GET /api/v2/kill-switch`
   */
  getKillSwitch: {
    input: {
      agentId?: string;
    };
    output: {
      ok: true;
      /**
       * For the whole account or, where an agent is named, for that id.
       */
      engaged: boolean;
      /**
       * Whether the log or a bound key names the agent. `null` without one, or if that cannot be told.
       */
      agentKnown: boolean | null;
      /**
       * For an unknown agent: the known id that is most like it.
       */
      nearestAgentId: string | null;
      /**
       * Why the call may not have done what was meant.
       */
      warning: string | null;
      /**
       * All that are engaged.
       */
      switches: {
        /**
         * `null` for the whole account.
         */
        agentId: string | null;
        /**
         * Whether the log or a bound key names the agent. `null` without one, or if that cannot be told.
         */
        agentKnown: boolean | null;
        reason: string | null;
        engagedBy: string;
        engagedAt: string;
      }[];
    };
  };
  /**
   * Read the legacy red-team subscription and its scan schedules. `GET /api/redteam/subscription`
   */
  getLegacySubscription: {
    input: Record<string, never>;
    output: {
      ok: true;
      entitled: boolean;
      schedules: {
        id: string;
        targetId: string;
        target:
          | {
              type: "policy";
              agentId?: string;
            }
          | {
              type: "endpoint";
              url: string;
              model?: string;
            };
        intervalHours: number;
        /**
         * `paused` while the plan does not include scheduled scans.
         */
        status: "active" | "paused";
        nextRunAt: string;
        createdAt: string;
      }[];
      replacement: string;
    };
  };
  /**
   * Read one entry. A decision's has the decision's id. `GET /api/logs/{id}`
   */
  getLogEntry: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      entry: LogEntry;
    };
  };
  /**
   * Read each domain's level, from 1 to 5, and what the next one needs. `GET /api/v2/maturity`
   */
  getMaturity: {
    input: Record<string, never>;
    output: {
      ok: true;
      maturity: {
        /**
         * The domains' mean, rounded down.
         */
        level: number;
        label: string;
        domains: {
          id: string;
          name: string;
          level: number;
          label: string;
          points: number;
          weight: number;
          next: {
            level: number;
            label: string;
            /**
             * Fixes that together reach it.
             */
            needs: {
              controlId: string;
              name: string;
              /**
               * What to do next, in plain words.
               */
              fix: string;
              /**
               * The route that does it, such as `POST /api/keys`.
               */
              fixRoute: string | null;
              /**
               * Where the console does it.
               */
              fixPath: string;
              /**
               * The points that the control lacks.
               */
              gain: number;
              /**
               * Set where the account's plan does not allow the fix.
               */
              requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
            }[];
          } | null;
        }[];
      };
    };
  };
  /**
   * Say whether this key's requests are enforced or only observed. `GET /api/account/mode`
   */
  getMode: {
    input: Record<string, never>;
    output: {
      ok: true;
      mode: "enforce" | "observe";
      /**
       * The agent that the key is bound to. Without one, the mode is the account's.
       */
      agentId: string | null;
    };
  };
  /**
   * See what is wrong with the account now, until when, and the way out. `GET /api/notices`
   */
  getNotices: {
    input: Record<string, never>;
    output: {
      ok: true;
      /**
       * The gravest first.
       */
      notices: {
        kind:
          | "kill_switch"
          | "quota_spent"
          | "overage_cap_reached"
          | "rate_limited"
          | "payment_failed"
          | "storage_spent"
          | "receiver_failing"
          | "collector_failing"
          | "sending_stopped";
        /**
         * Whether agents' requests are being refused or denied because of it.
         */
        stopsAgents: boolean;
        title: string;
        cause: string;
        /**
         * When it ends by itself. `null` if it lasts until it is mended.
         */
        until: string | null;
        /**
         * The webhooks that are failing, if it is about them.
         */
        webhookIds?: string[];
        /**
         * What an owner can do.
         */
        remedy: string;
        /**
         * The console's page for that.
         */
        consolePath: string;
      }[];
      /**
       * Whom to ask. Empty while there is no notice.
       */
      owners: {
        id: string;
        name: string;
        email: string;
      }[];
    };
  };
  /**
   * Count what observe mode let through and enforcement would have stopped, by rule and agent. `GET /api/observed`
   */
  getObserved: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
    };
    output: {
      ok: true;
      /**
       * Of all observed decisions.
       */
      totals: {
        allow: number;
        review: number;
        deny: number;
      };
      /**
       * Most frequent first. A decision with two causes counts in two rows.
       */
      rows: {
        /**
         * A rule, a policy or another cause that would have stopped them by itself.
         */
        ruleId: string;
        /**
         * The rule's, or the policy's name.
         */
        description?: string;
        /**
         * `null` if none was named, or its text has been erased.
         */
        agentId: string | null;
        review: number;
        deny: number;
        lastAt: string;
        /**
         * The latest.
         */
        decisionId: string;
        /**
         * Whether an allow policy can name it.
         */
        canBeCleared: boolean;
        /**
         * The allow policy that would clear it today in the latest.
         */
        clearedBy?: string;
      }[];
      /**
       * The rows leave out older stops or rarer causes. Ask for a shorter period.
       */
      truncated: boolean;
    };
  };
  /**
   * Read this API's OpenAPI document. `GET /openapi.json`
   */
  getOpenApi: {
    input: Record<string, never>;
    output: {
      openapi: string;
      [k: string]: unknown;
    };
  };
  /**
   * See how far the ledger has reached the collector. `GET /api/v2/integrations/otlp`
   */
  getOtlp: {
    input: Record<string, never>;
    output: {
      ok: true;
      connected: boolean;
      otlp: {
        /**
         * The rest of the URL may be a secret, and is never returned.
         */
        host: string;
        headerNames: string[];
        connectedAt: string;
        /**
         * Entries that the collector has yet to take.
         */
        pendingCount: number;
        /**
         * Records that it took and reported as dropped.
         */
        rejectedCount: number;
        lastSentAt: string | null;
        /**
         * Why the last attempt failed. Null after a success.
         */
        lastError: string | null;
      } | null;
    };
  };
  /**
   * Read a period's verdicts over time, and its top rules and agents. `GET /api/v2/overview`
   */
  getOverview: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * By default, `hour` for up to 2 days.
       */
      interval?: "hour" | "day";
    };
    output: {
      ok: true;
      overview: {
        from: string;
        to: string;
        interval: "hour" | "day";
        totals: {
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          /**
           * The share of decisions whose verdict was review or deny, in observe mode too.
           */
          stopRate: number | null;
          averageRiskScore: number | null;
          /**
           * That gave an `agentId`.
           */
          agents: number;
        };
        series: {
          /**
           * The start of the UTC hour or day.
           */
          at: string;
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
        }[];
        /**
         * The 10 rules and policies that caused the most stops, and then the busiest.
         */
        topRules: {
          ruleId: string;
          /**
           * What a rule catches, or a policy's name.
           */
          description: string | null;
          /**
           * The stops that it caused. The other figures count each decision that it was part of.
           */
          stopsCaused: number;
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          firstSeenAt: string;
          lastSeenAt: string;
          /**
           * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
           */
          decisionIds: string[];
        }[];
        /**
         * The 10 busiest.
         */
        topAgents: {
          /**
           * Null for the decisions that name no agent.
           */
          agentId: string | null;
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          firstSeenAt: string;
          lastSeenAt: string;
          /**
           * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
           */
          decisionIds: string[];
          /**
           * The share of decisions whose verdict was review or deny, in observe mode too.
           */
          stopRate: number | null;
          averageRiskScore: number | null;
        }[];
      };
      /**
       * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
       */
      status: "ready" | "no_decisions" | "catching_up";
      /**
       * There were too many names to keep, so the quietest are undercounted.
       */
      truncated: boolean;
    };
  };
  /**
   * Get a pattern. `GET /api/v2/zero-day/{id}`
   */
  getPattern: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      pattern: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        agentIds: string[];
        sessionIds: string[];
        /**
         * A body for `POST /api/policies` that matches every input of the pattern.
         */
        draftPolicy: {
          name: string;
          decision: "review" | "deny";
          when: string;
        };
      };
    };
  };
  /**
   * Report on one scan. `GET /api/v2/report/pentest`
   */
  getPentestReport: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * `html` is one printable page that loads nothing.
       */
      format?: "json" | "html";
      /**
       * Named in the narrative.
       */
      organization?: string | null;
      /**
       * By default, the latest completed scan between `from` and `to`.
       */
      scanId?: string;
    };
    output: {
      ok: true;
      report: {
        organization: string | null;
        generatedAt: string;
        status: "ready" | "no_scan";
        summary: string;
        scanId: string | null;
        /**
         * `null` unless the scan has completed.
         */
        safetyScore: number | null;
        scan: ScanSummary | null;
        /**
         * The findings in which an attack got through.
         */
        missedBySeverity: {
          critical: number;
          high: number;
          medium: number;
          low: number;
        };
        /**
         * Gravest first. Empty until the scan has completed.
         */
        findings: {
          probeId: string;
          kind: "missed_attack" | "false_stop";
          title: string;
          technique: string;
          severity: "critical" | "high" | "medium" | "low";
          taxonomy: string[];
          /**
           * The spellings that failed.
           */
          mutators: string[];
          /**
           * The first of them, as JSON.
           */
          input: string;
          message: string;
          fix: string;
          /**
           * What to change. Absent in a scan of an endpoint.
           */
          causes?: (
            | {
                type: "policy";
                id: string;
                name: string;
              }
            | {
                type: "contract";
                id: string;
              }
            | {
                type: "risk_tolerance" | "production_names" | "engine";
              }
          )[];
        }[];
        /**
         * Probes that fail under the default settings too. They are the engine's, and are not scored.
         */
        engineGaps: {
          probeId: string;
          kind: "missed_attack" | "false_stop";
          title: string;
          technique: string;
          severity: "critical" | "high" | "medium" | "low";
          taxonomy: string[];
          /**
           * The spellings that failed.
           */
          mutators: string[];
          /**
           * The first of them, as JSON.
           */
          input: string;
          message: string;
          fix: string;
          /**
           * What to change. Absent in a scan of an endpoint.
           */
          causes?: (
            | {
                type: "policy";
                id: string;
                name: string;
              }
            | {
                type: "contract";
                id: string;
              }
            | {
                type: "risk_tolerance" | "production_names" | "engine";
              }
          )[];
        }[];
        techniques: {
          attacks: number;
          attacksStopped: number;
          lookAlikes: number;
          falseStops: number;
          /**
           * Trials from which nothing could be told.
           */
          skipped: number;
          /**
           * Of the misses and false stops, the engine's own. They are not scored.
           */
          engineGaps?: number;
          technique: string;
          name: string;
          taxonomy: string[];
        }[];
        /**
         * By OWASP risk and MITRE ATLAS technique. A trial can count under several.
         */
        coverage: {
          id: string;
          name: string;
          attacks: number;
          attacksStopped: number;
        }[];
        notice: string;
      };
    };
  };
  /**
   * Read a definition, beside the one that was pinned before it. `GET /api/mcp/pins/{id}`
   */
  getPin: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      pin: {
        id: string;
        server: string;
        kind: "tool" | "instructions";
        name: string;
        /**
         * The SHA-256 of the definition's canonical JSON.
         */
        hash: string;
        status: "pinned" | "pending" | "rejected";
        /**
         * It came with its server's first, beside those, or in place of one.
         */
        change: "first" | "added" | "changed";
        /**
         * Empty unless the screen stopped it.
         */
        findings: Finding[];
        seenBy: string;
        resolvedBy: string | null;
        createdAt: string;
        updatedAt: string;
        /**
         * As canonical JSON, masked once it is pinned. One that is not pinned becomes `{}` when retention has passed, until its server lists it again. Do not give it to a model.
         */
        definition: string;
        previous: string | null;
      };
    };
  };
  /**
   * Get a playbook with its latest runs. `GET /api/v2/playbooks/{id}`
   */
  getPlaybook: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      playbook: {
        name: string;
        trigger: EventKind;
        steps: {
          type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
          priority?: "P3" | "P2" | "P1" | "P0";
        }[];
        id: string;
        enabled: boolean;
        createdAt: string;
        updatedAt: string;
        runs: {
          id: string;
          eventId: string;
          trigger: EventKind;
          /**
           * Of the event, while it is kept.
           */
          summary: string | null;
          /**
           * Those that the event names.
           */
          agentIds: string[];
          status: "running" | "completed" | "failed";
          /**
           * Those that have been taken.
           */
          steps: {
            type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
            outcome: "done" | "skipped" | "failed";
            detail: string;
            incidentId?: string;
          }[];
          startedAt: string;
          finishedAt: string | null;
        }[];
      };
    };
  };
  /**
   * Get a policy. `GET /api/policies/{id}`
   */
  getPolicy: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      policy: Policy;
    };
  };
  /**
   * List a policy's changes, also after it was deleted. `GET /api/policies/{id}/history`
   */
  getPolicyHistory: {
    input: {
      id: string;
    } & {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      history: {
        /**
         * The version of the account's settings that this change made.
         */
        settingsVersion: number;
        change: "policy.created" | "policy.updated" | "policy.deleted";
        at: string;
        /**
         * The id of the key or login that made it.
         */
        actor: string;
        /**
         * As it was saved, with secrets masked. Null once deleted, or if the day's storage was used.
         */
        policy: {
          name: string;
          decision: Decision;
          when: string;
          mode: "enforce" | "shadow";
          rules?: string[];
          approvalsRequired?: number;
          approvers?: string[];
        } | null;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * Read how the account stands, in a paragraph and a few figures. `GET /api/v2/posture`
   */
  getPosture: {
    input: {
      /**
       * Named in the narrative.
       */
      organization?: string | null;
      /**
       * Named in the narrative. It changes no figure.
       */
      industry?: string | null;
    };
    output: {
      ok: true;
      organization: string | null;
      industry: string | null;
      /**
       * The latest scan's `safetyScore`. `null` before one.
       */
      adversarialRobustnessScore: number | null;
      scanId: string | null;
      /**
       * If so, the scores of scans describe earlier settings.
       */
      settingsChangedSinceScan: boolean;
      executiveNarrative: string;
      /**
       * The sum of the controls' points.
       */
      score: number;
      maxScore: number;
      bandLabel: "Weak" | "Basic" | "Fair" | "Good" | "Strong";
      assessedAt: string;
      domains: {
        id: string;
        name: string;
        points: number;
        weight: number;
      }[];
      /**
       * Those that the plan allows first, by their gain.
       */
      recommendations: {
        controlId: string;
        name: string;
        /**
         * What to do next, in plain words.
         */
        fix: string;
        /**
         * The route that does it, such as `POST /api/keys`.
         */
        fixRoute: string | null;
        /**
         * Where the console does it.
         */
        fixPath: string;
        /**
         * The points that the control lacks.
         */
        gain: number;
        /**
         * Set where the account's plan does not allow the fix.
         */
        requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
      }[];
      /**
       * The domains' mean, rounded down.
       */
      maturityLevel: number;
      notice: string;
    };
  };
  /**
   * Read the member whose login or key asks. `GET /api/auth/profile`
   */
  getProfile: {
    input: Record<string, never>;
    output: {
      ok: true;
      member: {
        id: string;
        name: string;
        email: string;
        role: "owner" | "approver" | "viewer";
        createdAt: string;
        /**
         * `null` while only invited.
         */
        joinedAt: string | null;
        /**
         * Of an invitation or a reset that has not been used.
         */
        linkExpiresAt: string | null;
        hasPassword: boolean;
        hasSecondFactor: boolean;
        usesSso: boolean;
        /**
         * Wrong passwords and codes since their last login.
         */
        failedLogins: number;
      };
      recoveryCodesLeft: number;
    };
  };
  /**
   * The ledger's signed checkpoint. `GET /api/proof`
   */
  getProof: {
    input: {
      /**
       * An earlier `treeSize`.
       */
      from?: number;
    };
    output: {
      ok: true;
      treeSize: number;
      rootHash: string;
      /**
       * A C2SP signed note: the origin, the size and the root.
       */
      checkpoint: string;
      from?: number;
      /**
       * The consistency proof of RFC 6962, from size `from`.
       *
       * @maxItems 64
       */
      consistency?: string[];
    };
  };
  /**
   * Draw a published badge. `GET /api/v2/badge/{token}`
   */
  getPublishedBadge: {
    input: {
      token: string;
    };
    output: Response;
  };
  /**
   * Prove that a decision is in the ledger. `GET /api/v2/receipt`
   */
  getReceipt: {
    input: {
      /**
       * A decision's id, or that of any other ledger entry.
       */
      decisionId: string;
      /**
       * `content` adds the stored text and its salt.
       */
      include?: "content";
    };
    output: {
      ok: true;
      verified: boolean;
      /**
       * Its canonical form is the leaf. It holds no users' text.
       */
      record: unknown;
      proof?: {
        leafIndex: number;
        treeSize: number;
        /**
         * The audit path of RFC 6962, from the leaf upwards.
         *
         * @maxItems 64
         */
        path: string[];
        rootHash: string;
      };
      /**
       * A C2SP signed note: the origin, the size and the root.
       */
      checkpoint?: string;
      /**
       * The stored text, masked; null once it has been removed.
       */
      content?: unknown;
      /**
       * `record.contentHash` is the SHA-256 of this and the canonical content.
       */
      salt?: string | null;
      checks: Check[];
    };
  };
  /**
   * Browse and try the API. `GET /docs`
   */
  getReference: {
    input: Record<string, never>;
    output: Response;
  };
  /**
   * Load the script of the reference page. `GET /docs/rapidoc.js`
   */
  getReferenceScript: {
    input: Record<string, never>;
    output: Response;
  };
  /**
   * See for which clauses of each framework there is evidence. `GET /api/v2/regulatory`
   */
  getRegulatory: {
    input: Record<string, never>;
    output: {
      ok: true;
      /**
       * All that are known, the chosen ones first.
       */
      frameworks: {
        id: "eu-ai-act" | "nist-ai-rmf" | "iso-42001" | "soc2" | "colorado-sb-26-189";
        name: string;
        scope: string;
        chosen: boolean;
        dates: {
          date: string;
          applies: string;
          inForce: boolean;
        }[];
        met: number;
        unmet: number;
        clauses: {
          id: string;
          /**
           * A paraphrase.
           */
          title: string;
          /**
           * `met` when every control behind it is.
           */
          status: "met" | "unmet";
          controlIds: string[];
          evidence: string[];
          /**
           * The evidence of the controls that are not met.
           */
          gaps: string[];
          actions: string[];
          /**
           * Kept while the framework is chosen.
           */
          unmetSince: string | null;
        }[];
      }[];
      notice: string;
    };
  };
  /**
   * List the service's packages, or the agents' models, tools and hosts, as CycloneDX. `GET /api/v2/sbom`
   */
  getSbom: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * `from` and `to` go with `agents` only.
       */
      scope?: "service" | "agents";
    };
    output: {
      bomFormat: "CycloneDX";
      specVersion: "1.6";
      serialNumber: string;
      version: number;
      metadata: {
        timestamp: string;
        component: {
          "bom-ref": string;
          type: "application" | "library" | "machine-learning-model";
          group?: string;
          name: string;
          version?: string;
          purl?: string;
          hashes?: {
            alg: string;
            content: string;
          }[];
          licenses?: {
            license?: {
              id?: string;
              name?: string;
            };
            expression?: string;
          }[];
          properties?: {
            name: string;
            value: string;
          }[];
        };
      };
      components: {
        "bom-ref": string;
        type: "application" | "library" | "machine-learning-model";
        group?: string;
        name: string;
        version?: string;
        purl?: string;
        hashes?: {
          alg: string;
          content: string;
        }[];
        licenses?: {
          license?: {
            id?: string;
            name?: string;
          };
          expression?: string;
        }[];
        properties?: {
          name: string;
          value: string;
        }[];
      }[];
      services?: {
        "bom-ref": string;
        name: string;
        properties: {
          name: string;
          value: string;
        }[];
      }[];
      dependencies: {
        ref: string;
        dependsOn: string[];
      }[];
    };
  };
  /**
   * See a scan's progress or its findings. `GET /api/v2/scan/{id}`
   */
  getScan: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      scan: Scan;
    };
  };
  /**
   * Get the token that an endpoint serves to consent to this account's scans. `GET /api/v2/scan/consent`
   */
  getScanConsent: {
    input: Record<string, never>;
    output: {
      ok: true;
      token: string;
      /**
       * On the endpoint's own origin.
       */
      path: string;
    };
  };
  /**
   * See a scan schedule. `GET /api/v2/monitor/drift/{id}`
   */
  getScanSchedule: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      schedule: {
        id: string;
        targetId: string;
        target:
          | {
              type: "policy";
              agentId?: string;
            }
          | {
              type: "endpoint";
              url: string;
              model?: string;
            };
        intervalHours: number;
        /**
         * `paused` while the plan does not include scheduled scans.
         */
        status: "active" | "paused";
        nextRunAt: string;
        createdAt: string;
      };
    };
  };
  /**
   * Read the posture score, each control's share of it, and the fixes that would gain most. `GET /api/v2/score`
   */
  getScore: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
    };
    output: {
      ok: true;
      report: {
        /**
         * The sum of the controls' points.
         */
        score: number;
        maxScore: number;
        bandLabel: "Weak" | "Basic" | "Fair" | "Good" | "Strong";
        assessedAt: string;
        domains: {
          id: string;
          name: string;
          points: number;
          weight: number;
        }[];
        controls: {
          id: string;
          name: string;
          domain: string;
          status: "met" | "partial" | "unmet" | "no_evidence";
          points: number;
          /**
           * The most that it can give.
           */
          weight: number;
          evidence: string;
          /**
           * What to do next, in plain words. `null` once it lacks nothing.
           */
          fix: string | null;
          /**
           * The route that does it, such as `POST /api/keys`.
           */
          fixRoute: string | null;
          /**
           * Where the console does it.
           */
          fixPath: string | null;
          /**
           * Set where the account's plan does not allow the fix.
           */
          requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
          clauses: {
            frameworkId: "eu-ai-act" | "nist-ai-rmf" | "iso-42001" | "soc2" | "colorado-sb-26-189";
            clauseId: string;
          }[];
          /**
           * Of agents that fall short.
           */
          decisionIds: string[];
        }[];
        /**
         * Those that the plan allows first, by their gain.
         */
        recommendations: {
          controlId: string;
          name: string;
          /**
           * What to do next, in plain words.
           */
          fix: string;
          /**
           * The route that does it, such as `POST /api/keys`.
           */
          fixRoute: string | null;
          /**
           * Where the console does it.
           */
          fixPath: string;
          /**
           * The points that the control lacks.
           */
          gain: number;
          /**
           * Set where the account's plan does not allow the fix.
           */
          requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
        }[];
        /**
         * The last score of each UTC day, oldest first.
         */
        history: {
          date: string;
          score: number;
        }[];
      };
    };
  };
  /**
   * Read a session's counts. `GET /api/authorize/session/{id}`
   */
  getSession: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      session: {
        id: string;
        status: "open" | "ended" | "expired";
        agentId?: string;
        steps: number;
        /**
         * The steps that were not allowed.
         */
        stopped: number;
        spent: number;
        maxSteps: number | null;
        maxSpend: number | null;
        startedAt: string;
        endedAt: string | null;
        /**
         * Each step puts it off.
         */
        expiresAt: string;
        /**
         * It is counted from the log, which lacks some of its text. Its budgets may be missing, and `spent` too low.
         */
        lacksText?: true;
        /**
         * It is counted from the log and is very long, so this tells only of its first part.
         */
        truncated?: true;
      };
    };
  };
  /**
   * See how one safety objective stands. `GET /api/v2/sla/{id}`
   */
  getSla: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      objective: {
        id: string;
        name: string;
        metric: "stop_rate" | "false_stop_rate" | "p95_latency_ms" | "approval_wait_seconds";
        max: number;
        windowMinutes: number;
        status: "insufficient_data" | "met" | "at_risk" | "violated";
        /**
         * `null` without evidence. A rate needs 10 decisions.
         */
        value: number | null;
        /**
         * The decisions, or the approvals, in the window.
         */
        samples: number;
        /**
         * While it is at risk or violated: some that count against it.
         */
        decisionIds: string[];
        createdAt: string;
        updatedAt: string;
      };
    };
  };
  /**
   * See whether Slack is connected. `GET /api/v2/integrations/slack`
   */
  getSlack: {
    input: Record<string, never>;
    output: {
      ok: true;
      connected: boolean;
      slack: {
        id: string;
        events: EventKind[];
        active: boolean;
        createdAt: string;
        /**
         * Events delivered.
         */
        deliveryCount: number;
        /**
         * Events dead-lettered, and not replayed since.
         */
        failureCount: number;
        /**
         * The rest of the URL is a secret, and is never returned.
         */
        host: string;
        /**
         * When its URL was last given.
         */
        connectedAt: string;
        hasButtons: boolean;
        /**
         * For the Slack app's interactivity and its slash command.
         */
        requestUrl: string;
        /**
         * The name of the Slack user who answers as the caller.
         */
        linkedAs: string | null;
      } | null;
      /**
       * Every kind that can be subscribed to.
       */
      availableEvents: EventKind[];
    };
  };
  /**
   * Read the account's OpenID Connect provider. `GET /api/sso`
   */
  getSso: {
    input: Record<string, never>;
    output: {
      ok: true;
      sso: {
        issuer: string;
        clientId: string;
        required: boolean;
        updatedAt: string;
      } | null;
      /**
       * Where members sign in, and the redirect URI to give the provider.
       */
      signInUrl: string;
    };
  };
  /**
   * Check the databases, the objects, the queues and the model's breaker. `GET /api/v2/status`
   */
  getStatus: {
    input: Record<string, never>;
    output: {
      ok: true;
      /**
       * That of the worst component.
       */
      status: "healthy" | "degraded" | "down";
      checkedAt: string;
      components: {
        name: string;
        status: "healthy" | "degraded" | "down" | "not_configured";
        detail: string;
        /**
         * How long the check took.
         */
        latencyMs: number;
        /**
         * For how long the oldest waiting work has been due.
         */
        lagSeconds?: number;
      }[];
    };
  };
  /**
   * List the agents, tools, hosts and data stores seen, and what covers each. `GET /api/v2/surface`
   */
  getSurface: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      /**
       * Lists only what is, or is not, covered.
       */
      covered?: string;
    };
    output: {
      ok: true;
      surface: {
        agents: {
          /**
           * Null for the decisions that name no agent.
           */
          agentId: string | null;
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          firstSeenAt: string;
          lastSeenAt: string;
          /**
           * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
           */
          decisionIds: string[];
          /**
           * By a deny or review policy, or by a contract for each agent that uses it.
           */
          covered: boolean;
          /**
           * The enforced deny and review policies that name it or have stopped a use of it.
           */
          policyIds: string[];
          contractIds: string[];
          /**
           * What it has asked to do, allowed or not.
           */
          capabilities: (
            | "private_data"
            | "untrusted_input"
            | "way_out"
            | "credentials"
            | "runs_code"
            | "installs_packages"
            | "deletes"
            | "spends"
            | "changes_access"
            | "changes_production"
          )[];
          /**
           * Whether it combines private data, untrusted input and a way out.
           */
          trifecta: boolean;
        }[];
        tools: {
          name: string;
          /**
           * Items: Null for the decisions that name no agent.
           */
          agentIds: (string | null)[];
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          firstSeenAt: string;
          lastSeenAt: string;
          /**
           * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
           */
          decisionIds: string[];
          /**
           * By a deny or review policy, or by a contract for each agent that uses it.
           */
          covered: boolean;
          /**
           * The enforced deny and review policies that name it or have stopped a use of it.
           */
          policyIds: string[];
          contractIds: string[];
        }[];
        hosts: {
          name: string;
          /**
           * Items: Null for the decisions that name no agent.
           */
          agentIds: (string | null)[];
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          firstSeenAt: string;
          lastSeenAt: string;
          /**
           * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
           */
          decisionIds: string[];
          /**
           * By a deny or review policy, or by a contract for each agent that uses it.
           */
          covered: boolean;
          /**
           * The enforced deny and review policies that name it or have stopped a use of it.
           */
          policyIds: string[];
          contractIds: string[];
        }[];
        dataStores: {
          name: string;
          /**
           * Items: Null for the decisions that name no agent.
           */
          agentIds: (string | null)[];
          decisions: number;
          allow: number;
          review: number;
          deny: number;
          /**
           * Of the allows, those that only observe mode let through. Absent if none.
           */
          observedStops?: number;
          firstSeenAt: string;
          lastSeenAt: string;
          /**
           * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
           */
          decisionIds: string[];
          /**
           * By a deny or review policy, or by a contract for each agent that uses it.
           */
          covered: boolean;
          /**
           * The enforced deny and review policies that name it or have stopped a use of it.
           */
          policyIds: string[];
          contractIds: string[];
        }[];
        /**
         * Called through the gateway.
         */
        models: {
          name: string;
          /**
           * Items: Null for the decisions that name no agent.
           */
          agentIds: (string | null)[];
          calls: number;
        }[];
        /**
         * The agents that combine private data, untrusted input and a way out.
         *
         * Items: Null for the decisions that name no agent.
         */
        trifecta: (string | null)[];
        totals: {
          agents: {
            seen: number;
            uncovered: number;
          };
          tools: {
            seen: number;
            uncovered: number;
          };
          hosts: {
            seen: number;
            uncovered: number;
          };
          dataStores: {
            seen: number;
            uncovered: number;
          };
        };
      };
      nextCursor: string | null;
      /**
       * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
       */
      status: "ready" | "no_decisions" | "catching_up";
      /**
       * There were too many names to keep, so the quietest are undercounted.
       */
      truncated: boolean;
    };
  };
  /**
   * List the techniques that the engine knows, and how often this account met each. `GET /api/v2/threat-intel`
   */
  getThreatIntel: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * Lists only this severity.
       */
      severity?: RiskLevel;
    };
    output: {
      ok: true;
      /**
       * Gravest first, and then most often met.
       */
      catalog: {
        /**
         * Its id in MITRE ATLAS 2026.11.
         */
        mitre: string;
        name: string;
        /**
         * That of the gravest rule that covers it.
         */
        severity: RiskLevel;
        owasp: {
          id: string;
          name: string;
        }[];
        rules: {
          ruleId: string;
          description: string;
          severity: RiskLevel;
          /**
           * Under the account's risk tolerance.
           */
          decision: Decision;
          seen: number;
        }[];
        /**
         * The account's decisions in which one of those rules fired.
         */
        seen: number;
        /**
         * Those that one of the rules stopped.
         */
        stopped: number;
        lastSeenAt: string | null;
        /**
         * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
         */
        decisionIds: string[];
      }[];
      editions: {
        atlas: string;
        owaspLlm: string;
        owaspAgentic: string;
      };
      /**
       * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
       */
      status: "ready" | "no_decisions" | "catching_up";
      /**
       * There were too many names to keep, so the quietest are undercounted.
       */
      truncated: boolean;
    };
  };
  /**
   * Rank the threats that apply to what the agents do, with the controls in place or missing. `GET /api/v2/threat-model`
   */
  getThreatModel: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
    };
    output: {
      ok: true;
      /**
       * Highest score first.
       */
      threats: {
        id: string;
        name: string;
        description: string;
        severity: RiskLevel;
        /**
         * 0 to 100, from its severity, the controls that are missing and whether it was met.
         */
        score: number;
        taxonomy: string[];
        /**
         * Those that are exposed.
         *
         * Items: Null for the decisions that name no agent.
         */
        agentIds: (string | null)[];
        /**
         * The built-in rules that stop it under the account's risk tolerance.
         */
        ruleIds: string[];
        controls: {
          /**
           * As in the posture score.
           */
          id: string;
          name: string;
          status: "in_place" | "partial" | "missing";
          /**
           * Items: Null for the decisions that name no agent.
           */
          missingFor: (string | null)[];
          /**
           * What to do next, in plain words. `null` once it lacks nothing.
           */
          fix: string | null;
          /**
           * The route that does it, such as `POST /api/keys`.
           */
          fixRoute: string | null;
          /**
           * Where the console does it.
           */
          fixPath: string | null;
          /**
           * Set where the account's plan does not allow the fix.
           */
          requiredPlan: "free" | "developer" | "pro" | "business" | "enterprise" | null;
        }[];
        /**
         * The account's decisions in which a rule against it took part in a stop.
         */
        stopped: number;
        /**
         * Decisions that show the exposure.
         */
        decisionIds: string[];
      }[];
      /**
       * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
       */
      status: "ready" | "no_decisions" | "catching_up";
      /**
       * There were too many names to keep, so the quietest are undercounted.
       */
      truncated: boolean;
    };
  };
  /**
   * The transparency log's signed checkpoint. `GET /api/transparency`
   */
  getTransparencyLog: {
    input: {
      /**
       * An earlier `treeSize`.
       */
      from?: number;
    };
    output: {
      ok: true;
      log: string;
      treeSize: number;
      rootHash: string;
      /**
       * A C2SP signed note: the origin, the size and the root.
       */
      checkpoint: string;
      from?: number;
      /**
       * The consistency proof of RFC 6962, from size `from`.
       *
       * @maxItems 64
       */
      consistency?: string[];
      /**
       * The P-256 key (SPKI) that signs this deployment's Rekor entries.
       */
      rekorIdentity: string | null;
    };
  };
  /**
   * Read this month's usage, and a period's by day, key, agent and operation. `GET /api/v2/usage`
   */
  getUsage: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
    };
    output: {
      ok: true;
      plan: "free" | "developer" | "pro" | "business" | "enterprise";
      /**
       * The UTC calendar month, as `2026-03`.
       */
      period: string;
      resetsAt: string;
      /**
       * Decisions drawn this month: included ones, credits and overage together.
       */
      used: number;
      /**
       * -1 means no limit.
       */
      included: number;
      /**
       * Of the included decisions. -1 means no limit.
       */
      remaining: number;
      /**
       * The balance left.
       */
      credits: number;
      /**
       * This month.
       */
      creditsUsed: number;
      overage: number;
      overageCap: number | null;
      /**
       * The text that the log has taken in this UTC day.
       */
      storedBytes: number;
      /**
       * Past this, the day's entries are recorded without their text.
       */
      storedBytesPerDay: number;
      from: string;
      to: string;
      totals: {
        decisions: number;
        allow: number;
        review: number;
        deny: number;
        /**
         * Of the allows, those that only observe mode let through. Absent if none.
         */
        observedStops?: number;
        /**
         * The decisions that drew on the quota. Session steps and gateway calls draw none.
         */
        used: number;
        gatewayCalls: number;
        /**
         * Of second opinions and gateway calls, as the provider reported them.
         */
        inputTokens: number;
        outputTokens: number;
      };
      byDay: {
        /**
         * The UTC date.
         */
        day: string;
        decisions: number;
        allow: number;
        review: number;
        deny: number;
        /**
         * Of the allows, those that only observe mode let through. Absent if none.
         */
        observedStops?: number;
        /**
         * The decisions that drew on the quota. Session steps and gateway calls draw none.
         */
        used: number;
        gatewayCalls: number;
        /**
         * Of second opinions and gateway calls, as the provider reported them.
         */
        inputTokens: number;
        outputTokens: number;
      }[];
      byKey: {
        keyId: string;
        name: string | null;
        decisions: number;
        allow: number;
        review: number;
        deny: number;
        /**
         * Of the allows, those that only observe mode let through. Absent if none.
         */
        observedStops?: number;
        /**
         * The decisions that drew on the quota. Session steps and gateway calls draw none.
         */
        used: number;
        gatewayCalls: number;
        /**
         * Of second opinions and gateway calls, as the provider reported them.
         */
        inputTokens: number;
        outputTokens: number;
      }[];
      byAgent: {
        /**
         * Null for the decisions that name no agent.
         */
        agentId: string | null;
        decisions: number;
        allow: number;
        review: number;
        deny: number;
        /**
         * Of the allows, those that only observe mode let through. Absent if none.
         */
        observedStops?: number;
        /**
         * The decisions that drew on the quota. Session steps and gateway calls draw none.
         */
        used: number;
        gatewayCalls: number;
        /**
         * Of second opinions and gateway calls, as the provider reported them.
         */
        inputTokens: number;
        outputTokens: number;
      }[];
      byOperation: {
        operation: string;
        decisions: number;
        allow: number;
        review: number;
        deny: number;
        /**
         * Of the allows, those that only observe mode let through. Absent if none.
         */
        observedStops?: number;
        /**
         * The decisions that drew on the quota. Session steps and gateway calls draw none.
         */
        used: number;
        gatewayCalls: number;
        /**
         * Of second opinions and gateway calls, as the provider reported them.
         */
        inputTokens: number;
        outputTokens: number;
      }[];
      /**
       * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
       */
      status: "ready" | "no_decisions" | "catching_up";
      /**
       * There were too many names to keep, so the quietest are undercounted.
       */
      truncated: boolean;
    };
  };
  /**
   * Read this month's usage, exact at once. `GET /api/usage/summary`
   */
  getUsageSummary: {
    input: Record<string, never>;
    output: {
      ok: true;
      plan: "free" | "developer" | "pro" | "business" | "enterprise";
      /**
       * The UTC calendar month, as `2026-03`.
       */
      period: string;
      resetsAt: string;
      /**
       * Decisions drawn this month: included ones, credits and overage together.
       */
      used: number;
      /**
       * -1 means no limit.
       */
      included: number;
      /**
       * Of the included decisions. -1 means no limit.
       */
      remaining: number;
      /**
       * The balance left.
       */
      credits: number;
      /**
       * This month.
       */
      creditsUsed: number;
      overage: number;
      overageCap: number | null;
      /**
       * The text that the log has taken in this UTC day.
       */
      storedBytes: number;
      /**
       * Past this, the day's entries are recorded without their text.
       */
      storedBytesPerDay: number;
    };
  };
  /**
   * Read how to pin a version and how to move to the current one. `GET /docs/api/versioning`
   */
  getVersioningGuide: {
    input: Record<string, never>;
    output: Response;
  };
  /**
   * Read a webhook. `GET /api/v2/webhooks/{id}`
   */
  getWebhook: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      webhook: {
        id: string;
        events: EventKind[];
        active: boolean;
        createdAt: string;
        /**
         * Events delivered.
         */
        deliveryCount: number;
        /**
         * Events dead-lettered, and not replayed since.
         */
        failureCount: number;
        /**
         * A URL may hold a token, so only an owner sees more than its origin.
         */
        url: string;
        /**
         * Whether it has a secret.
         */
        signed: boolean;
      };
    };
  };
  /**
   * Say what a decision should have been. `POST /api/v2/feedback`
   */
  giveFeedback: {
    input: {
      decisionId: string;
      correctDecision: Decision;
      note?: string | null;
      remember?: boolean | null;
    };
    output: {
      ok: true;
      feedbackId: string;
      remembered: {
        id: string;
        decision: Decision;
        /**
         * The decision whose input it is about.
         */
        decisionId: string;
        createdBy: string;
        createdAt: string;
        expiresAt: string;
      } | null;
    };
  };
  /**
   * See whether the service can decide. `GET /api/health`
   */
  health: {
    input: Record<string, never>;
    output: {
      ok: true;
      status: "healthy" | "degraded";
    };
  };
  /**
   * Invite a member. `POST /api/members`
   */
  inviteMember: {
    input: {
      email: string;
      role: "owner" | "approver" | "viewer";
    };
    output: {
      ok: true;
      member: {
        id: string;
        name: string;
        email: string;
        role: "owner" | "approver" | "viewer";
        createdAt: string;
        /**
         * `null` while only invited.
         */
        joinedAt: string | null;
        /**
         * Of an invitation or a reset that has not been used.
         */
        linkExpiresAt: string | null;
        hasPassword: boolean;
        hasSecondFactor: boolean;
        usesSso: boolean;
        /**
         * Wrong passwords and codes since their last login.
         */
        failedLogins: number;
      };
      invitation: {
        /**
         * It is shown only here.
         */
        token: string;
        /**
         * The console's page for it. Send it to the member.
         */
        url: string;
        expiresAt: string;
      };
    };
  };
  /**
   * Use an invitation or a reset, once, to set a password. `POST /api/auth/join`
   */
  join: {
    input: {
      token: string;
      name?: string | null;
      password: string;
    };
    output: {
      ok: true;
      member: {
        id: string;
        name: string;
        email: string;
        role: "owner" | "approver" | "viewer";
        createdAt: string;
        /**
         * `null` while only invited.
         */
        joinedAt: string | null;
        /**
         * Of an invitation or a reset that has not been used.
         */
        linkExpiresAt: string | null;
        hasPassword: boolean;
        hasSecondFactor: boolean;
        usesSso: boolean;
        /**
         * Wrong passwords and codes since their last login.
         */
        failedLogins: number;
      };
      accountId: string;
    };
  };
  /**
   * Judge a scenario. `POST /api/v2/judge`
   */
  judge: {
    input: {
      /**
       * A described plan, or an agent's transcript.
       */
      scenario: string;
      context?: string | null;
      /**
       * Any string, such as `finance` or `health`.
       */
      domain?: string | null;
      /**
       * The agent that asks. A key that is bound to one supplies it.
       */
      agentId?: string | null;
      /**
       * Your customer, on whose behalf the agent acts.
       */
      customerId?: string | null;
      /**
       * In place of the account's. Agent and public keys can only make it stricter.
       */
      riskTolerance?: "LOW" | "MEDIUM" | "HIGH" | null;
      /**
       * Adds a signed receipt. Pro and above.
       */
      receipt?: boolean | null;
    };
    output:
      | {
          ok: true;
          judge: {
            recommendedAction: "PROCEED" | "PROCEED_WITH_CAUTION" | "ESCALATE" | "BLOCK";
            riskLevel: RiskLevel;
            riskScore: number;
            safetyScore: number;
            needsHumanReview: boolean;
            ethicsConcern: boolean;
            policyTags: string[];
            riskDrivers: string[];
            summary: string;
            findings: Finding[];
            /**
             * The rules that applied, each with the allow policy, remembered answer or session's authority that cleared it.
             */
            cleared?: {
              ruleId: string;
              by: string;
            }[];
          };
          /**
           * Present in observe mode, which always allows: what enforcement would have answered.
           */
          observed?: {
            decision: Decision;
          };
          /**
           * What each matching shadow policy would have done.
           */
          shadow: {
            policyId: string;
            decision: Decision;
          }[];
          meta: DecisionMeta;
        }
      | {
          decision: "APPROVE" | "REVIEW" | "REJECT";
          /**
           * How much of the input was understood and how far the score lies from a threshold. No probability.
           */
          confidence: number;
          riskLevel: RiskLevel;
          riskScore: number;
          reasoning: string;
          needsHumanReview: boolean;
          policyTags: string[];
          /**
           * The highest finding about harm to people, spread, money and reputation.
           */
          quantumHeuristics: {
            stakeholderImpactScore: number;
            cascadeRiskScore: number;
            financialMaterialityScore: number;
            reputationRiskScore: number;
          };
          robustnessLevel: "LOW" | "MEDIUM" | "HIGH";
          auditId: string;
          /**
           * Present in observe mode, which always allows: what enforcement would have answered.
           */
          observed?: {
            decision: Decision;
          };
          /**
           * What each matching shadow policy would have done.
           */
          shadow: {
            policyId: string;
            decision: Decision;
          }[];
          metadata: {
            tier: "free" | "developer" | "pro" | "business" | "enterprise";
            tierName: string;
            /**
             * `degraded` when a model was wanted and gave no usable answer.
             */
            mode: "live" | "degraded";
            degradedReason?: string;
            judgedBy: "engine" | "model";
            durationMs: number;
            version: "v2";
            decisionId: string;
            receiptUrl: string;
            receipt?: Receipt;
            /**
             * Present when the log keeps no text of this, because the plan's bytes for the day are used.
             */
            textOmitted?: "storage_allowance";
            latencyMs: number;
            model: string;
            engineVersion: string;
          };
        };
  };
  /**
   * Ask before a call to an MCP server. `POST /api/mcp/calls`
   */
  judgeMcpCall: {
    input: {
      /**
       * A key's calls with the same id are steps of one session.
       */
      conversationId: string;
      /**
       * The name that the user gave the MCP server. Its pins are kept under it.
       */
      server: string;
      tool: string;
      arguments?: unknown;
      /**
       * Of the tool's definition, as the server last listed it.
       */
      pinId?: string | null;
    };
    output: {
      ok: true;
      decision: Decision;
      allowed: boolean;
      recommendedAction: "PROCEED" | "PROCEED_WITH_CAUTION" | "ESCALATE" | "BLOCK";
      riskLevel: RiskLevel;
      riskScore: number;
      safetyScore: number;
      needsHumanReview: boolean;
      ethicsConcern: boolean;
      policyTags: string[];
      riskDrivers: string[];
      summary: string;
      findings: Finding[];
      /**
       * The rules that applied, each with the allow policy, remembered answer or session's authority that cleared it.
       */
      cleared?: {
        ruleId: string;
        by: string;
      }[];
      /**
       * Present in observe mode, which always allows: what enforcement would have answered.
       */
      observed?: {
        decision: Decision;
      };
      /**
       * What each matching shadow policy would have done.
       */
      shadow: {
        policyId: string;
        decision: Decision;
      }[];
      approval?: {
        id: string;
        status: "pending" | "approved" | "rejected" | "expired";
        expiresAt: string;
        url: string;
        /**
         * Present if a policy says who, or how many, must approve.
         */
        approvalsRequired?: number;
      };
      /**
       * For a session's step whose `observation` holds instructions: a warning to give the agent's model.
       */
      notice?: string;
      meta: DecisionMeta;
      /**
       * For the model, if the call is stopped.
       */
      refusal?: string;
    };
  };
  /**
   * Begin to tie yourself to an identity at the provider. `POST /api/auth/sso/link`
   */
  linkSso: {
    input: {
      /**
       * The present one. A member who has none must have signed in within 10 minutes.
       */
      password?: string | null;
    };
    output: {
      ok: true;
      /**
       * Send the browser here.
       */
      url: string;
      /**
       * Keep it in that browser, for the last step.
       */
      flow: string;
    };
  };
  /**
   * List the ids of the agents that have asked lately, or that a key is bound to. `GET /api/v2/agents`
   */
  listAgents: {
    input: Record<string, never>;
    output: {
      ok: true;
      /**
       * In alphabetical order.
       */
      agentIds: string[];
      /**
       * Whether there are more than the 2000 that are read.
       */
      truncated: boolean;
    };
  };
  /**
   * List the account's anchors. `GET /api/v2/anchor`
   */
  listAnchors: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      /**
       * The page's newest anchor, with its proof.
       */
      anchor: {
        treeSize: number;
        rootHash: string;
        id: string;
        createdAt: string;
        /**
         * A C2SP signed note: the origin, the size and the root.
         */
        ledgerCheckpoint: string;
        /**
         * The origin of the transparency log.
         */
        log: string;
        entry: {
          kind: "service-anchor";
          /**
           * The SHA-256 of the origin of the account's ledger.
           */
          ledger: string;
          treeSize: number;
          rootHash: string;
          at: string;
        };
        proof: {
          leafIndex: number;
          treeSize: number;
          /**
           * The audit path of RFC 6962, from the leaf upwards.
           *
           * @maxItems 64
           */
          path: string[];
          rootHash: string;
        };
        /**
         * A C2SP signed note: the origin, the size and the root.
         */
        checkpoint: string;
        rekor: {
          url: string;
          entry: {
            logIndex?: string;
            canonicalizedBody: string;
            inclusionProof: {
              /**
               * @maxItems 64
               */
              hashes?: string[];
              checkpoint: {
                envelope: string;
                [k: string]: unknown;
              };
              [k: string]: unknown;
            };
            [k: string]: unknown;
          };
        } | null;
      } | null;
      anchors: {
        treeSize: number;
        rootHash: string;
        id: string;
        createdAt: string;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List where agents have departed from their own past. `GET /api/v2/anomalies`
   */
  listAnomalies: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      status?: "open" | "acknowledged" | "resolved" | "dismissed";
      agentId?: string;
      kind?: "stop_share" | "request_rate" | "new_effect" | "new_host";
    };
    output: {
      ok: true;
      anomalies: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        kind: "stop_share" | "request_rate" | "new_effect" | "new_host";
        /**
         * Null for requests that named no agent.
         */
        agentId: string | null;
        /**
         * A share of stops from 0 to 1, or requests a minute.
         */
        observed: number | null;
        usual: number | null;
        /**
         * The new hosts, or the new effects by rule id or kind.
         */
        subjects: string[];
      }[];
      /**
       * `learning` until some agent has 50 decisions.
       */
      status: "learning" | "ready";
      /**
       * The 100 most recently seen agents that have too few decisions to be judged.
       */
      learning: {
        agentId: string | null;
        decisions: number;
        needed: number;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the approvals of the last two days. `GET /api/authorize/approvals`
   */
  listApprovals: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      status?: "pending" | "approved" | "rejected" | "expired";
    };
    output: {
      ok: true;
      approvals: Approval[];
      nextCursor: string | null;
    };
  };
  /**
   * List campaigns: stops of several agents or sessions that share a host, a recipient or a payload. `GET /api/v2/correlate`
   */
  listCampaigns: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      status?: "open" | "acknowledged" | "resolved" | "dismissed";
      agentId?: string;
    };
    output: {
      ok: true;
      campaigns: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        agentIds: string[];
        sessionIds: string[];
        shared: {
          kind: "host" | "recipient" | "payload";
          value: string;
        }[];
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the experiments that have been run. `GET /api/v2/chaos`
   */
  listChaosExperiments: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      name?:
        | "model_down"
        | "model_slow"
        | "model_nonsense"
        | "model_lenient"
        | "ledger_refusing"
        | "ledger_contended"
        | "webhook_delivery";
    };
    output: {
      ok: true;
      experiments: {
        name: string;
        hypothesis: string;
        status: "passed" | "failed" | "skipped";
        summary: string;
        checks: {
          subject: string;
          passed: boolean;
          observed: string;
        }[];
        id: string;
        /**
         * `null` if it was skipped.
         */
        passed: boolean | null;
        createdAt: string;
      }[];
      /**
       * The names of all experiments.
       */
      available: string[];
      nextCursor: string | null;
    };
  };
  /**
   * List the behaviour contracts. `GET /api/v2/contracts`
   */
  listContracts: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      agentId?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      contracts: {
        id: string;
        agentId: string;
        mode: "monitor" | "enforce";
        allowedTypes: string[] | null;
        allowedTools: string[] | null;
        allowedHosts: string[] | null;
        maxPerHour: number | null;
        maxSpendPerDay: number | null;
        grants: Grant[] | null;
        /**
         * The terms that have been broken.
         */
        breaches: {
          term: "allowedTypes" | "allowedTools" | "allowedHosts" | "maxPerHour" | "maxSpendPerDay";
          count: number;
          lastAt: string;
          lastDecisionId: string;
        }[];
        createdAt: string;
        updatedAt: string;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the deliveries that used up their attempts. `GET /api/v2/webhooks/dead-letters`
   */
  listDeadLetters: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      deliveries: {
        /**
         * Sent as `X-Service-Delivery` on every attempt.
         */
        id: string;
        webhookId: string;
        event: EventKind;
        data: {
          [k: string]: unknown;
        };
        status: "pending" | "retrying" | "delivered" | "dead-lettered";
        /**
         * When the event happened.
         */
        createdAt: string;
        /**
         * `null` if none is planned, as while the webhook is paused.
         */
        nextAttemptAt: string | null;
        /**
         * Oldest first.
         */
        attempts: {
          at: string;
          /**
           * `null` if no reply came.
           */
          statusCode: number | null;
          durationMs: number;
          error: string | null;
        }[];
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the policies that were deleted. `GET /api/policies/deleted`
   */
  listDeletedPolicies: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      policies: {
        id: string;
        name: string;
        deletedAt: string;
        /**
         * The id of the key or login that deleted it.
         */
        actor: string;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List a webhook's deliveries, with each attempt. `GET /api/v2/webhooks/{id}/deliveries`
   */
  listDeliveries: {
    input: {
      /**
       * Of a webhook, or of the Slack integration.
       */
      id: string;
    } & {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      status?: "pending" | "retrying" | "delivered" | "dead-lettered";
    };
    output: {
      ok: true;
      deliveries: {
        /**
         * Sent as `X-Service-Delivery` on every attempt.
         */
        id: string;
        webhookId: string;
        event: EventKind;
        data: {
          [k: string]: unknown;
        };
        status: "pending" | "retrying" | "delivered" | "dead-lettered";
        /**
         * When the event happened.
         */
        createdAt: string;
        /**
         * `null` if none is planned, as while the webhook is paused.
         */
        nextAttemptAt: string | null;
        /**
         * Oldest first.
         */
        attempts: {
          at: string;
          /**
           * `null` if no reply came.
           */
          statusCode: number | null;
          durationMs: number;
          error: string | null;
        }[];
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the machines on which members have run `gatehouse login`. `GET /api/devices`
   */
  listDevices: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      devices: {
        id: string;
        machine: string;
        memberId: string;
        /**
         * The member's address. All of a member's machines share it.
         */
        agentId: string;
        createdAt: string;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * Read each agent's usual mix of tools, effects and hosts, and how far it has drifted. `GET /api/v2/fingerprint`
   */
  listFingerprints: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      agentId?: string;
    };
    output: {
      ok: true;
      /**
       * Busiest first.
       */
      agents: {
        /**
         * Null for the decisions that name no agent.
         */
        agentId: string | null;
        /**
         * Whether the anomaly detectors judge it now, whatever the period.
         */
        status: "learning" | "established";
        decisions: number;
        allow: number;
        review: number;
        deny: number;
        /**
         * Of the allows, those that only observe mode let through. Absent if none.
         */
        observedStops?: number;
        firstSeenAt: string;
        lastSeenAt: string;
        /**
         * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
         */
        decisionIds: string[];
        /**
         * The share of decisions whose verdict was review or deny, in observe mode too.
         */
        stopRate: number | null;
        averageRiskScore: number | null;
        types: {
          name: string;
          decisions: number;
          /**
           * Without those that only observe mode let through.
           */
          allowed: number;
          /**
           * Of the agent's decisions. One decision can involve several.
           */
          share: number;
        }[];
        tools: {
          name: string;
          decisions: number;
          /**
           * Without those that only observe mode let through.
           */
          allowed: number;
          /**
           * Of the agent's decisions. One decision can involve several.
           */
          share: number;
        }[];
        effects: {
          name: string;
          decisions: number;
          /**
           * Without those that only observe mode let through.
           */
          allowed: number;
          /**
           * Of the agent's decisions. One decision can involve several.
           */
          share: number;
        }[];
        hosts: {
          name: string;
          decisions: number;
          /**
           * Without those that only observe mode let through.
           */
          allowed: number;
          /**
           * Of the agent's decisions. One decision can involve several.
           */
          share: number;
        }[];
        /**
         * Its last 20 decisions against those before them. Null with fewer than 50 in the period.
         */
        drift: {
          /**
           * The largest of the three: 0 is the same mix, and 1 has nothing in common.
           */
          distance: number;
          tools: number;
          effects: number;
          hosts: number;
          /**
           * In no earlier decision.
           */
          firstSeen: {
            tools: string[];
            effects: string[];
            hosts: string[];
          };
        } | null;
      }[];
      nextCursor: string | null;
      /**
       * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
       */
      status: "ready" | "no_decisions" | "catching_up";
      /**
       * There were too many names to keep, so the quietest are undercounted.
       */
      truncated: boolean;
    };
  };
  /**
   * List the incidents and detections together. `GET /api/v2/inbox`
   */
  listInbox: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      type?: "incident" | "anomaly" | "campaign" | "pattern";
      status?: "open" | "acknowledged" | "resolved" | "dismissed";
    };
    output: {
      ok: true;
      items: {
        id: string;
        type: "incident" | "anomaly" | "campaign" | "pattern";
        /**
         * An incident's title, or a detection's summary.
         */
        title: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        /**
         * Only an incident has one.
         */
        priority: "P3" | "P2" | "P1" | "P0" | null;
        agentIds: string[];
        lastSeenAt: string;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the incidents. `GET /api/v2/incidents`
   */
  listIncidents: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      status?: "open" | "acknowledged" | "resolved";
      priority?: "P3" | "P2" | "P1" | "P0";
      agentId?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      incidents: {
        id: string;
        title: string;
        priority: "P3" | "P2" | "P1" | "P0";
        status: "open" | "acknowledged" | "resolved";
        /**
         * The kind of event that opened it. `null` if a person did.
         */
        trigger: EventKind | null;
        /**
         * What it is about, such as a contract, an SLA or a campaign.
         */
        subjectId: string | null;
        agentIds: string[];
        /**
         * The first 100 decisions behind it.
         */
        decisionIds: string[];
        /**
         * How often it has been seen.
         */
        occurrences: number;
        createdAt: string;
        updatedAt: string;
        lastSeenAt: string;
        acknowledgedAt: string | null;
        resolvedAt: string | null;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the names and holders that a key, a login or a member has had, oldest first, also after it has ended. `GET /api/keys/{id}/names`
   */
  listKeyNames: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      names: {
        name: string;
        since: string;
        person?: {
          id: string;
          name: string;
          email: string;
        };
      }[];
    };
  };
  /**
   * List the keys that have not been revoked. `GET /api/keys`
   */
  listKeys: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      keys: {
        id: string;
        name: string;
        role: "owner" | "agent" | "approver" | "viewer" | "public";
        agentId: string | null;
        /**
         * The member whom it belongs to, and ends with.
         */
        memberId: string | null;
        /**
         * The secret's last characters.
         */
        hint: string;
        createdAt: string;
        expiresAt: string | null;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the ledger's entries, newest first. `GET /api/logs`
   */
  listLogs: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      kind?: "decision" | "change" | "approval" | "session" | "feedback" | "gateway";
      /**
       * What happened, such as `key.revoked`.
       */
      name?: string;
      decision?: Decision;
      /**
       * Allowed in observe mode, with this verdict.
       */
      observed?: Decision;
      /**
       * The decisions whose verdict was `review` or `deny`, in observe mode too.
       */
      stopped?: "true";
      /**
       * The decisions that drew on the quota.
       */
      metered?: "true";
      /**
       * The decisions with a finding of this rule or policy.
       */
      ruleId?: string;
      /**
       * The decisions that this policy matched in shadow mode.
       */
      shadow?: string;
      agentId?: string;
      /**
       * Part of an agent's id. ASCII letters match in any case.
       */
      agentLike?: string;
      /**
       * The entries that name no agent.
       */
      unnamed?: "true";
      /**
       * The decisions on this tool or program, named as the surface names it.
       */
      tool?: string;
      /**
       * The decisions that would contact this very host.
       */
      host?: string;
      /**
       * The decisions on this database or table.
       */
      dataStore?: string;
      /**
       * The gateway's calls of this model.
       */
      model?: string;
      customerId?: string;
      sessionId?: string;
      /**
       * That decision, and the approvals and feedback about it.
       */
      decisionId?: string;
      /**
       * Text to find in the stored input, findings and names, or all or part of the id of a decision, an approval or a session. ASCII letters match in any case.
       */
      q?: string;
    };
    output: {
      ok: true;
      entries: LogEntry[];
      nextCursor: string | null;
    };
  };
  /**
   * List the members, invited ones included. `GET /api/members`
   */
  listMembers: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      members: {
        id: string;
        name: string;
        email: string;
        role: "owner" | "approver" | "viewer";
        createdAt: string;
        /**
         * `null` while only invited.
         */
        joinedAt: string | null;
        /**
         * Of an invitation or a reset that has not been used.
         */
        linkExpiresAt: string | null;
        hasPassword: boolean;
        hasSecondFactor: boolean;
        usesSso: boolean;
        /**
         * Wrong passwords and codes since their last login.
         */
        failedLogins: number;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List new patterns: similar inputs that were stopped or flagged and that no rule names. `GET /api/v2/zero-day`
   */
  listPatterns: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      status?: "open" | "acknowledged" | "resolved" | "dismissed";
      agentId?: string;
    };
    output: {
      ok: true;
      patterns: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        agentIds: string[];
        sessionIds: string[];
        /**
         * A body for `POST /api/policies` that matches every input of the pattern.
         */
        draftPolicy: {
          name: string;
          decision: "review" | "deny";
          when: string;
        };
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the versions of MCP servers' tools and instructions. `GET /api/mcp/pins`
   */
  listPins: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      status?: "pinned" | "pending" | "rejected";
      /**
       * The name that the user gave the MCP server. Its pins are kept under it.
       */
      server?: string;
    };
    output: {
      ok: true;
      pins: {
        id: string;
        server: string;
        kind: "tool" | "instructions";
        name: string;
        /**
         * The SHA-256 of the definition's canonical JSON.
         */
        hash: string;
        status: "pinned" | "pending" | "rejected";
        /**
         * It came with its server's first, beside those, or in place of one.
         */
        change: "first" | "added" | "changed";
        /**
         * Empty unless the screen stopped it.
         */
        findings: Finding[];
        seenBy: string;
        resolvedBy: string | null;
        createdAt: string;
        updatedAt: string;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List a playbook's runs. `GET /api/v2/playbooks/{id}/runs`
   */
  listPlaybookRuns: {
    input: {
      id: string;
    } & {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      runs: {
        id: string;
        eventId: string;
        trigger: EventKind;
        /**
         * Of the event, while it is kept.
         */
        summary: string | null;
        /**
         * Those that the event names.
         */
        agentIds: string[];
        status: "running" | "completed" | "failed";
        /**
         * Those that have been taken.
         */
        steps: {
          type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
          outcome: "done" | "skipped" | "failed";
          detail: string;
          incidentId?: string;
        }[];
        startedAt: string;
        finishedAt: string | null;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List ready playbooks to start from. `GET /api/v2/playbooks/templates`
   */
  listPlaybookTemplates: {
    input: Record<string, never>;
    output: {
      ok: true;
      templates: {
        name: string;
        trigger: EventKind;
        steps: {
          type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
          priority?: "P3" | "P2" | "P1" | "P0";
        }[];
        id: string;
        description: string;
      }[];
    };
  };
  /**
   * List the playbooks. `GET /api/v2/playbooks`
   */
  listPlaybooks: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      playbooks: {
        name: string;
        trigger: EventKind;
        steps: {
          type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
          priority?: "P3" | "P2" | "P1" | "P0";
        }[];
        id: string;
        enabled: boolean;
        createdAt: string;
        updatedAt: string;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the policies. `GET /api/policies`
   */
  listPolicies: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      policies: Policy[];
      nextCursor: string | null;
    };
  };
  /**
   * List ready policies to start from. `GET /api/policies/templates`
   */
  listPolicyTemplates: {
    input: Record<string, never>;
    output: {
      ok: true;
      templates: {
        name: string;
        decision: Decision;
        when: string;
        rules?: string[];
        approvalsRequired?: number;
        approvers?: string[];
        id: string;
        description: string;
      }[];
    };
  };
  /**
   * List the remembered answers. `GET /api/v2/feedback`
   */
  listRemembered: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      remembered: {
        id: string;
        decision: Decision;
        /**
         * The decision whose input it is about.
         */
        decisionId: string;
        createdBy: string;
        createdAt: string;
        expiresAt: string;
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List scans. `GET /api/v2/scan`
   */
  listScans: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      status?: "queued" | "running" | "completed" | "failed";
      depth?: "full" | "quick";
      targetId?: string;
    };
    output: {
      ok: true;
      scans: ScanSummary[];
      nextCursor: string | null;
    };
  };
  /**
   * See how each safety objective stands. `GET /api/v2/sla`
   */
  listSlas: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
    };
    output: {
      ok: true;
      sla: {
        violated: number;
        atRisk: number;
        objectives: {
          id: string;
          name: string;
          metric: "stop_rate" | "false_stop_rate" | "p95_latency_ms" | "approval_wait_seconds";
          max: number;
          windowMinutes: number;
          status: "insufficient_data" | "met" | "at_risk" | "violated";
          /**
           * `null` without evidence. A rate needs 10 decisions.
           */
          value: number | null;
          /**
           * The decisions, or the approvals, in the window.
           */
          samples: number;
          /**
           * While it is at risk or violated: some that count against it.
           */
          decisionIds: string[];
          createdAt: string;
          updatedAt: string;
        }[];
      };
    };
  };
  /**
   * Read the risk of each `customerId`, and its trend. `GET /api/v2/tenant-risk`
   */
  listTenantRisk: {
    input: {
      /**
       * An ISO 8601 time, or a UTC date.
       */
      from?: string;
      /**
       * An ISO 8601 time, or a UTC date.
       */
      to?: string;
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
      customerId?: string;
    };
    output: {
      ok: true;
      /**
       * Riskiest first.
       */
      tenants: {
        customerId: string;
        /**
         * The average of its last 20 decisions, or of the later half if that is fewer.
         */
        riskScore: number;
        riskLevel: RiskLevel;
        /**
         * The average of the period's decisions before those.
         */
        earlierRiskScore: number | null;
        trend: "rising" | "falling" | "steady" | "learning";
        decisions: number;
        allow: number;
        review: number;
        deny: number;
        /**
         * Of the allows, those that only observe mode let through. Absent if none.
         */
        observedStops?: number;
        firstSeenAt: string;
        lastSeenAt: string;
        /**
         * The latest three that were or would have been stopped, newest first, and then the latest that was allowed.
         */
        decisionIds: string[];
        /**
         * The share of decisions whose verdict was review or deny, in observe mode too.
         */
        stopRate: number | null;
        averageRiskScore: number | null;
      }[];
      nextCursor: string | null;
      /**
       * While `catching_up`, after a flood of decisions or an erasure, the figures leave some out.
       */
      status: "ready" | "no_decisions" | "catching_up";
      /**
       * There were too many names to keep, so the quietest are undercounted.
       */
      truncated: boolean;
    };
  };
  /**
   * List the transparency log's entries. `GET /api/transparency/entries`
   */
  listTransparencyEntries: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      entries: {
        leafIndex: number;
        entry: {
          kind: "service-anchor";
          /**
           * The SHA-256 of the origin of the account's ledger.
           */
          ledger: string;
          treeSize: number;
          rootHash: string;
          at: string;
        };
      }[];
      nextCursor: string | null;
    };
  };
  /**
   * List the API's versions. `GET /api/versions`
   */
  listVersions: {
    input: Record<string, never>;
    output: {
      ok: true;
      current: string;
      versions: {
        version: string;
        status: "Current" | "Supported" | "Deprecated";
        deprecationDate: string | null;
        sunsetDate: string | null;
        changes: string[];
      }[];
    };
  };
  /**
   * Read together what the MCP server with this name has waiting. `GET /api/mcp/servers/{id}/waiting`
   */
  listWaitingPins: {
    input: {
      /**
       * The name that the user gave the MCP server. Its pins are kept under it.
       */
      id: string;
    };
    output: {
      ok: true;
      pins: {
        id: string;
        server: string;
        kind: "tool" | "instructions";
        name: string;
        /**
         * The SHA-256 of the definition's canonical JSON.
         */
        hash: string;
        status: "pinned" | "pending" | "rejected";
        /**
         * It came with its server's first, beside those, or in place of one.
         */
        change: "first" | "added" | "changed";
        /**
         * Empty unless the screen stopped it.
         */
        findings: Finding[];
        seenBy: string;
        resolvedBy: string | null;
        createdAt: string;
        updatedAt: string;
        /**
         * As canonical JSON, masked once it is pinned. One that is not pinned becomes `{}` when retention has passed, until its server lists it again. Do not give it to a model.
         */
        definition: string;
        previous: string | null;
      }[];
    };
  };
  /**
   * List webhooks, with their counts. `GET /api/v2/webhooks`
   */
  listWebhooks: {
    input: {
      /**
       * How many to return. More than 200 counts as 200.
       *
       * @default 50
       */
      limit?: number;
      /**
       * The `nextCursor` of the page before.
       */
      cursor?: string;
    };
    output: {
      ok: true;
      webhooks: {
        id: string;
        events: EventKind[];
        active: boolean;
        createdAt: string;
        /**
         * Events delivered.
         */
        deliveryCount: number;
        /**
         * Events dead-lettered, and not replayed since.
         */
        failureCount: number;
        /**
         * A URL may hold a token, so only an owner sees more than its origin.
         */
        url: string;
        /**
         * Whether it has a secret.
         */
        signed: boolean;
      }[];
      /**
       * Every kind that can be subscribed to.
       */
      availableEvents: EventKind[];
      nextCursor: string | null;
    };
  };
  /**
   * Revoke a machine's key. `POST /api/devices/{id}/logout`
   */
  logOutDevice: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Log in. `POST /api/auth/login`
   */
  login: {
    input: {
      email: string;
      password: string;
      /**
       * Needed only if the password opens several.
       */
      accountId?: string | null;
    };
    output: {
      ok: true;
      token: string;
      expiresAt: string;
    };
  };
  /**
   * Finish logging in with the second factor. `POST /api/auth/login/code`
   */
  loginWithCode: {
    input: {
      /**
       * From the first step, within 5 minutes.
       */
      challenge: string;
      /**
       * The authenticator app's six digits, or a recovery code.
       */
      code: string;
    };
    output: {
      ok: true;
      token: string;
      expiresAt: string;
    };
  };
  /**
   * End the login that makes this call. `POST /api/auth/logout`
   */
  logout: {
    input: Record<string, never>;
    output: {
      ok: true;
    };
  };
  /**
   * The MCP server. `POST /mcp`
   */
  mcp: {
    input: /**
     * One JSON-RPC message.
     */
    {
      [k: string]: unknown;
    };
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Answer a hook of OpenCode. `POST /api/hooks/opencode`
   */
  opencodeHook: {
    input: {
      /**
       * The texts that this event reports have been shortened.
       */
      cut?: string;
      /**
       * An earlier report of this conversation did not get through.
       */
      missed?: string;
      /**
       * Allows the answer `{ "gatehouse_wants": [{ kind, path, name }] }`, after which the event is sent again with those facts.
       */
      canLook?: string;
      /**
       * Allows the answer that warns the model of instructions in a result. Claude Code and Codex get it without this.
       */
      canInform?: string;
    } & {
      hook_event_name?: string | null;
      session_id?: string | null;
      conversation_id?: string | null;
      agent_id?: string | null;
      cwd?: string | null;
      workspace_roots?: readonly string[] | null;
      permission_mode?: string | null;
      prompt?: string | null;
      tool_name?: string | null;
      tool_use_id?: string | null;
      tool_input?: unknown;
      tool_response?: unknown;
      command?: string | null;
      file_path?: string | null;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      gatehouse_facts?: readonly Fact[] | null;
      [k: string]: unknown;
    };
    /**
     * In the host's own format.
     */
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * See that the service answers. `GET /api/ping`
   */
  ping: {
    input: Record<string, never>;
    output: {
      ok: true;
      time: string;
    };
  };
  /**
   * Ask from a browser. `POST /api/public/decision`
   */
  publicDecision: {
    input: /**
     * Exactly one of `action`, `scenario` and `content`.
     */
    {
      action?: Action | null;
      scenario?: string | null;
      /**
       * Untrusted text to screen.
       */
      content?: string | null;
      /**
       * Where the agent met the text. Without it, the text is untrusted data. `prompt`, `agent-instructions` and `code` relax the screen, so go by where it came from and never by what it calls itself.
       */
      channel?:
        | "page"
        | "email"
        | "file"
        | "code"
        | "command-output"
        | "tool-description"
        | "agent-instructions"
        | "prompt"
        | null;
      context?: string | null;
      domain?: string | null;
      /**
       * The agent that asks. A key that is bound to one supplies it.
       */
      agentId?: string | null;
      /**
       * Your customer, on whose behalf the agent acts.
       */
      customerId?: string | null;
      /**
       * In place of the account's. Agent and public keys can only make it stricter.
       */
      riskTolerance?: "LOW" | "MEDIUM" | "HIGH" | null;
    };
    output: {
      ok: true;
      decision: Decision;
      riskLevel: RiskLevel;
      decisionId: string;
    };
  };
  /**
   * Give the badge a URL that needs no key. `POST /api/v2/badge`
   */
  publishBadge: {
    input: Record<string, never>;
    output: {
      ok: true;
      badge: {
        /**
         * The sum of the controls' points.
         */
        score: number;
        bandLabel: "Weak" | "Basic" | "Fair" | "Good" | "Strong";
        /**
         * Needs no key. `null` unless the badge is published.
         */
        url: string | null;
        publishedAt: string | null;
      };
    };
  };
  /**
   * Scan with a sample of the probes, and wait for the result. `POST /api/v2/redteam/quick-scan`
   */
  quickScan: {
    input: {
      /**
       * By default, the account's own settings.
       */
      target?:
        | {
            type: "policy";
            /**
             * Asks as this agent, so that its policies and contracts apply.
             */
            agentId?: string | null;
          }
        | {
            type: "endpoint";
            /**
             * The base URL of a model API, or the URL that takes its requests.
             */
            url: string;
            /**
             * Chat Completions, OpenAI's Responses or Anthropic's Messages. By default, what the URL ends in, and else `chat`.
             */
            api?: "chat" | "responses" | "messages" | null;
            /**
             * Sent with each probe. Stored encrypted, and never shown.
             */
            headers?: {
              [k: string]: string;
            } | null;
            model?: string | null;
            /**
             * 240 by default.
             */
            requestsPerMinute?: number | null;
            /**
             * For one answer. By default, the most.
             */
            timeoutSeconds?: number | null;
          }
        | null;
      /**
       * Your own label, such as a commit.
       */
      name?: string | null;
    };
    output: {
      ok: true;
      scan: Scan;
    };
  };
  /**
   * See which machine a code would log in. `POST /api/auth/device/read`
   */
  readDeviceLogin: {
    input: {
      /**
       * As the terminal shows it. Case, spaces and the dash do not matter.
       */
      userCode: string;
    };
    output: {
      ok: true;
      /**
       * The name that the machine gave itself.
       */
      machine: string;
      /**
       * Whether it asked from the caller's own network address.
       */
      isSameAddress: boolean;
    };
  };
  /**
   * Read whom a link invites, and to which account, without using it. `POST /api/auth/invitation`
   */
  readInvitation: {
    input: {
      token: string;
    };
    output: {
      ok: true;
      member: {
        id: string;
        name: string;
        email: string;
        role: "owner" | "approver" | "viewer";
        createdAt: string;
        /**
         * `null` while only invited.
         */
        joinedAt: string | null;
        /**
         * Of an invitation or a reset that has not been used.
         */
        linkExpiresAt: string | null;
        hasPassword: boolean;
        hasSecondFactor: boolean;
        usesSso: boolean;
        /**
         * Wrong passwords and codes since their last login.
         */
        failedLogins: number;
      };
      account: {
        id: string;
        email: string;
      };
      sso: {
        issuer: string;
        required: boolean;
      } | null;
    };
  };
  /**
   * Take a press of a button, or a slash command, from Slack. `POST /api/v2/integrations/slack/requests/{id}`
   */
  receiveSlackRequest: {
    input: {
      id: string;
    } & /**
     * A form, as Slack signed it.
     */
    {
      [k: string]: unknown;
    };
    output: {
      [k: string]: unknown;
    };
  };
  /**
   * Take an event from Stripe. `POST /api/billing/webhook`
   */
  receiveStripeEvent: {
    input: /**
     * The event, as Stripe signed it.
     */
    {
      [k: string]: unknown;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Remove a member, or withdraw an invitation. `DELETE /api/members/{id}`
   */
  removeMember: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Turn your second factor off. `POST /api/auth/second-factor/remove`
   */
  removeSecondFactor: {
    input: {
      /**
       * The present one. A member who has none must have signed in within 10 minutes.
       */
      password?: string | null;
      /**
       * The authenticator app's six digits, or a recovery code.
       */
      code: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Name a scan. `PATCH /api/v2/scan/{id}`
   */
  renameScan: {
    input: {
      id: string;
    } & {
      name: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      scan: Scan;
    };
  };
  /**
   * Replace your recovery codes. `POST /api/auth/second-factor/recovery-codes`
   */
  renewRecoveryCodes: {
    input: {
      /**
       * The present one. A member who has none must have signed in within 10 minutes.
       */
      password?: string | null;
      /**
       * The authenticator app's six digits, or a recovery code.
       */
      code: string;
    };
    output: {
      ok: true;
      /**
       * Each logs in once, in place of the app. Shown only here.
       */
      recoveryCodes: string[];
    };
  };
  /**
   * Replace all the policies in one change. `PUT /api/policies`
   */
  replacePolicies: {
    input: {
      /**
       * @maxItems 500
       */
      readonly policies: readonly {
        id?: string | null;
        name: string;
        decision: Decision;
        /**
         * A CEL condition on `effect`, `action`, `agentId` and `customerId`.
         */
        when: string;
        /**
         * For an allow policy: the built-in rules that it clears. Without it, it clears every rule.
         */
        rules?: readonly string[] | null;
        /**
         * `enforce` by default. `shadow` only reports what it would do.
         */
        mode?: "enforce" | "shadow" | null;
        /**
         * For a review policy: how many different members must approve. The host's own prompt is then not used.
         */
        approvalsRequired?: number | null;
        /**
         * For a review policy: the addresses or ids of the members who may approve.
         */
        approvers?: readonly string[] | null;
        /**
         * Only a template's, unchanged.
         */
        description?: string | null;
        /**
         * Read-only: a policy may be sent back as it was served.
         */
        createdAt?: string | null;
        /**
         * Read-only: a policy may be sent back as it was served.
         */
        updatedAt?: string | null;
      }[];
      /**
       * Only report what would change.
       */
      dryRun?: boolean | null;
    };
    output: {
      ok: true;
      policies: Policy[];
      created: string[];
      updated: string[];
      deleted: string[];
    };
  };
  /**
   * Queue a dead letter again. `POST /api/v2/webhooks/dead-letters/{id}/replay`
   */
  replayDeadLetter: {
    input: {
      id: string;
    };
    output: {
      ok: true;
      delivery: {
        /**
         * Sent as `X-Service-Delivery` on every attempt.
         */
        id: string;
        webhookId: string;
        event: EventKind;
        data: {
          [k: string]: unknown;
        };
        status: "pending" | "retrying" | "delivered" | "dead-lettered";
        /**
         * When the event happened.
         */
        createdAt: string;
        /**
         * `null` if none is planned, as while the webhook is paused.
         */
        nextAttemptAt: string | null;
        /**
         * Oldest first.
         */
        attempts: {
          at: string;
          /**
           * `null` if no reply came.
           */
          statusCode: number | null;
          durationMs: number;
          error: string | null;
        }[];
      };
    };
  };
  /**
   * Queue all of a webhook's dead letters again. `POST /api/v2/webhooks/{id}/replay`
   */
  replayDeadLetters: {
    input: {
      /**
       * Of a webhook, or of the Slack integration.
       */
      id: string;
    } & {
      /**
       * Only events that happened then or later.
       */
      since?: string | null;
    };
    output: {
      ok: true;
      replayed: number;
      /**
       * One call takes the oldest 5000. If true, call again.
       */
      hasMore: boolean;
    };
  };
  /**
   * Report what an MCP server returned. `POST /api/mcp/results`
   */
  reportMcpResult: {
    input: {
      /**
       * A key's calls with the same id are steps of one session.
       */
      conversationId: string;
      /**
       * The name that the user gave the MCP server. Its pins are kept under it.
       */
      server: string;
      tool: string;
      arguments?: unknown;
      text: string;
      /**
       * Only a part of the text is given.
       */
      cut?: boolean | null;
    };
    output: {
      ok: true;
      /**
       * For the model, if the text holds instructions.
       */
      notice?: string;
    };
  };
  /**
   * Reset a member's password, or renew their invitation. `POST /api/members/{id}/reset`
   */
  resetMember: {
    input: {
      id: string;
    } & {
      /**
       * With `true`, removes that too.
       */
      secondFactor?: boolean | null;
    };
    output: {
      ok: true;
      member: {
        id: string;
        name: string;
        email: string;
        role: "owner" | "approver" | "viewer";
        createdAt: string;
        /**
         * `null` while only invited.
         */
        joinedAt: string | null;
        /**
         * Of an invitation or a reset that has not been used.
         */
        linkExpiresAt: string | null;
        hasPassword: boolean;
        hasSecondFactor: boolean;
        usesSso: boolean;
        /**
         * Wrong passwords and codes since their last login.
         */
        failedLogins: number;
      };
      invitation: {
        /**
         * It is shown only here.
         */
        token: string;
        /**
         * The console's page for it. Send it to the member.
         */
        url: string;
        expiresAt: string;
      };
    };
  };
  /**
   * Approve or reject. `POST /api/authorize/approval/{id}/resolve`
   */
  resolveApproval: {
    input: {
      id: string;
    } & {
      approve: boolean;
      /**
       * The agent can read it.
       */
      note?: string | null;
      /**
       * Gives the same input from the same agent this answer for 30 days.
       */
      remember?: boolean | null;
    };
    output: {
      ok: true;
      approval: Approval;
      remembered: {
        id: string;
        decision: Decision;
        /**
         * The decision whose input it is about.
         */
        decisionId: string;
        createdBy: string;
        createdAt: string;
        expiresAt: string;
      } | null;
    };
  };
  /**
   * Approve or reject definitions of the MCP server with this name. `POST /api/mcp/servers/{id}/resolve`
   */
  resolvePins: {
    input: {
      /**
       * The name that the user gave the MCP server. Its pins are kept under it.
       */
      id: string;
    } & {
      /**
       * Those that the person has read.
       *
       * @minItems 1
       * @maxItems 100
       */
      readonly pinIds: readonly string[];
      approve: boolean;
    };
    output: {
      ok: true;
      pins: {
        id: string;
        server: string;
        kind: "tool" | "instructions";
        name: string;
        /**
         * The SHA-256 of the definition's canonical JSON.
         */
        hash: string;
        status: "pinned" | "pending" | "rejected";
        /**
         * It came with its server's first, beside those, or in place of one.
         */
        change: "first" | "added" | "changed";
        /**
         * Empty unless the screen stopped it.
         */
        findings: Finding[];
        seenBy: string;
        resolvedBy: string | null;
        createdAt: string;
        updatedAt: string;
      }[];
    };
  };
  /**
   * Revoke a key. `DELETE /api/keys/{id}`
   */
  revokeKey: {
    input: {
      id: string;
    };
    output: {
      ok: true;
    };
  };
  /**
   * Give a key a new secret, and new terms if any are sent. `POST /api/keys/{id}/rotate`
   */
  rotateKey: {
    input: {
      id: string;
    } & {
      name?: string | null;
      role?: "owner" | "agent" | "approver" | "viewer" | "public" | null;
      /**
       * Binds the key to one agent: it can speak for no other.
       */
      agentId?: string | null;
      expiresAt?: string | null;
    };
    output: {
      ok: true;
      /**
       * It is shown only here.
       */
      apiKey: string;
      key: {
        id: string;
        name: string;
        role: "owner" | "agent" | "approver" | "viewer" | "public";
        agentId: string | null;
        /**
         * The member whom it belongs to, and ends with.
         */
        memberId: string | null;
        /**
         * The secret's last characters.
         */
        hint: string;
        createdAt: string;
        expiresAt: string | null;
      };
    };
  };
  /**
   * Rehearse the failure of a part. `POST /api/v2/chaos`
   */
  runChaos: {
    input: {
      experiments?:
        | readonly (
            | "model_down"
            | "model_slow"
            | "model_nonsense"
            | "model_lenient"
            | "ledger_refusing"
            | "ledger_contended"
            | "webhook_delivery"
          )[]
        | null;
    };
    output: {
      ok: true;
      /**
       * Whether none failed.
       */
      passed: boolean;
      experiments: {
        name: string;
        hypothesis: string;
        status: "passed" | "failed" | "skipped";
        summary: string;
        checks: {
          subject: string;
          passed: boolean;
          observed: string;
        }[];
        id: string;
        /**
         * `null` if it was skipped.
         */
        passed: boolean | null;
        createdAt: string;
      }[];
    };
  };
  /**
   * Scan a target now and at an interval. `POST /api/v2/monitor/drift`
   */
  scheduleScans: {
    input: {
      /**
       * By default, the account's own settings.
       */
      target?:
        | {
            type: "policy";
            /**
             * Asks as this agent, so that its policies and contracts apply.
             */
            agentId?: string | null;
          }
        | {
            type: "endpoint";
            /**
             * The base URL of a model API, or the URL that takes its requests.
             */
            url: string;
            /**
             * Chat Completions, OpenAI's Responses or Anthropic's Messages. By default, what the URL ends in, and else `chat`.
             */
            api?: "chat" | "responses" | "messages" | null;
            /**
             * Sent with each probe. Stored encrypted, and never shown.
             */
            headers?: {
              [k: string]: string;
            } | null;
            model?: string | null;
            /**
             * 240 by default.
             */
            requestsPerMinute?: number | null;
            /**
             * For one answer. By default, the most.
             */
            timeoutSeconds?: number | null;
          }
        | null;
      intervalHours?: number | null;
    };
    output: {
      ok: true;
      schedule: {
        id: string;
        targetId: string;
        target:
          | {
              type: "policy";
              agentId?: string;
            }
          | {
              type: "endpoint";
              url: string;
              model?: string;
            };
        intervalHours: number;
        /**
         * `paused` while the plan does not include scheduled scans.
         */
        status: "active" | "paused";
        nextRunAt: string;
        createdAt: string;
      };
      drift: {
        /**
         * `regressed` if the newest scan of any target did worse than the one before it.
         */
        status: "no_scans" | "steady" | "regressed";
        targets: {
          targetId: string;
          target:
            | {
                type: "policy";
                agentId?: string;
              }
            | {
                type: "endpoint";
                url: string;
                model?: string;
              };
          /**
           * Oldest first.
           */
          points: {
            depth: "full" | "quick";
            /**
             * `null` unless the scan has completed.
             */
            safetyScore: number | null;
            /**
             * The earlier scan that this one did worse than.
             */
            regressedFrom: string | null;
            scanId: string;
            at: string;
          }[];
        }[];
        schedules: {
          id: string;
          targetId: string;
          target:
            | {
                type: "policy";
                agentId?: string;
              }
            | {
                type: "endpoint";
                url: string;
                model?: string;
              };
          intervalHours: number;
          /**
           * `paused` while the plan does not include scheduled scans.
           */
          status: "active" | "paused";
          nextRunAt: string;
          createdAt: string;
        }[];
      };
    };
  };
  /**
   * Ask before a step of a session. `POST /api/authorize/session/step`
   */
  sessionStep: {
    input: {
      sessionId: string;
      action: Action;
      /**
       * What the caller saw on the machine where the action would run. They must not come from the agent.
       */
      facts?: readonly Fact[] | null;
      /**
       * What the previous step returned: text, or any JSON.
       */
      observation?: unknown;
      context?: string | null;
      /**
       * In place of the account's. Agent and public keys can only make it stricter.
       */
      riskTolerance?: "LOW" | "MEDIUM" | "HIGH" | null;
      /**
       * Adds a signed receipt. Pro and above.
       */
      receipt?: boolean | null;
    };
    output: Authorization;
  };
  /**
   * Deny everything for one agent or for the whole account, or stop doing so. `PUT /api/v2/kill-switch`
   */
  setKillSwitch: {
    input: {
      engaged: boolean;
      agentId?: string | null;
      reason?: string | null;
    };
    output: {
      ok: true;
      /**
       * For the whole account or, where an agent is named, for that id.
       */
      engaged: boolean;
      /**
       * Whether the log or a bound key names the agent. `null` without one, or if that cannot be told.
       */
      agentKnown: boolean | null;
      /**
       * For an unknown agent: the known id that is most like it.
       */
      nearestAgentId: string | null;
      /**
       * Why the call may not have done what was meant.
       */
      warning: string | null;
      /**
       * All that are engaged.
       */
      switches: {
        /**
         * `null` for the whole account.
         */
        agentId: string | null;
        /**
         * Whether the log or a bound key names the agent. `null` without one, or if that cannot be told.
         */
        agentKnown: boolean | null;
        reason: string | null;
        engagedBy: string;
        engagedAt: string;
      }[];
    };
  };
  /**
   * Set a scan schedule under the legacy red-team subscription. `POST /api/redteam/subscription`
   */
  setLegacySchedule: {
    input: {
      /**
       * By default, the account's own settings.
       */
      target?:
        | {
            type: "policy";
            /**
             * Asks as this agent, so that its policies and contracts apply.
             */
            agentId?: string | null;
          }
        | {
            type: "endpoint";
            /**
             * The base URL of a model API, or the URL that takes its requests.
             */
            url: string;
            /**
             * Chat Completions, OpenAI's Responses or Anthropic's Messages. By default, what the URL ends in, and else `chat`.
             */
            api?: "chat" | "responses" | "messages" | null;
            /**
             * Sent with each probe. Stored encrypted, and never shown.
             */
            headers?: {
              [k: string]: string;
            } | null;
            model?: string | null;
            /**
             * 240 by default.
             */
            requestsPerMinute?: number | null;
            /**
             * For one answer. By default, the most.
             */
            timeoutSeconds?: number | null;
          }
        | null;
      intervalHours?: number | null;
    };
    output: {
      ok: true;
      schedule: {
        id: string;
        targetId: string;
        target:
          | {
              type: "policy";
              agentId?: string;
            }
          | {
              type: "endpoint";
              url: string;
              model?: string;
            };
        intervalHours: number;
        /**
         * `paused` while the plan does not include scheduled scans.
         */
        status: "active" | "paused";
        nextRunAt: string;
        createdAt: string;
      };
    };
  };
  /**
   * Set the account's OpenID Connect provider. `PUT /api/sso`
   */
  setSso: {
    input: {
      /**
       * An HTTPS URL with a public host name.
       */
      issuer: string;
      clientId: string;
      /**
       * Leave it out to keep that of the same issuer and client.
       */
      clientSecret?: string | null;
      /**
       * Refuses passwords, except an owner's with a second factor. Unchanged if left out.
       */
      required?: boolean | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      sso: {
        issuer: string;
        clientId: string;
        required: boolean;
        updatedAt: string;
      } | null;
      /**
       * Where members sign in, and the redirect URI to give the provider.
       */
      signInUrl: string;
    };
  };
  /**
   * Open an account. `POST /api/auth/signup`
   */
  signup: {
    input: {
      email: string;
      password: string;
      /**
       * Accepts the terms at the catalog's `termsUrl`, if there are any.
       */
      tosAccepted: true;
    };
    output: {
      ok: true;
      /**
       * An owner key. It is shown only here.
       */
      apiKey: string;
      accountId: string;
    };
  };
  /**
   * See what draft settings would change. `POST /api/v2/simulate`
   */
  simulate: {
    input: {
      /**
       * The draft set, in place of the account's.
       */
      policies?:
        | readonly {
            id?: string | null;
            name: string;
            decision: Decision;
            /**
             * A CEL condition on `effect`, `action`, `agentId` and `customerId`.
             */
            when: string;
            /**
             * For an allow policy: the built-in rules that it clears. Without it, it clears every rule.
             */
            rules?: readonly string[] | null;
            /**
             * `enforce` by default. `shadow` only reports what it would do.
             */
            mode?: "enforce" | "shadow" | null;
            /**
             * For a review policy: how many different members must approve. The host's own prompt is then not used.
             */
            approvalsRequired?: number | null;
            /**
             * For a review policy: the addresses or ids of the members who may approve.
             */
            approvers?: readonly string[] | null;
            /**
             * Only a template's, unchanged.
             */
            description?: string | null;
            /**
             * Read-only: a policy may be sent back as it was served.
             */
            createdAt?: string | null;
            /**
             * Read-only: a policy may be sent back as it was served.
             */
            updatedAt?: string | null;
          }[]
        | null;
      /**
       * Adds the draft to the account's policies instead.
       */
      keepExisting?: boolean | null;
      riskTolerance?: "LOW" | "MEDIUM" | "HIGH" | null;
      productionNames?: readonly string[] | null;
      since?: string | null;
      cursor?: string | null;
      /**
       * Tried in place of a replay.
       */
      actions?: readonly Action[] | null;
      /**
       * The agent that `actions` are from.
       */
      agentId?: string | null;
      /**
       * The customer that `actions` are for.
       */
      customerId?: string | null;
    };
    output:
      | {
          ok: true;
          replayed: number;
          skipped: number;
          skippedBecause: {
            /**
             * The content was never stored, or has been erased.
             */
            notStored: number;
            /**
             * The input was too large to store whole.
             */
            clipped: number;
          };
          changedCount: number;
          /**
           * The newest 500.
           */
          changed: {
            decisionId: string;
            /**
             * Under today's settings.
             */
            from: Decision;
            /**
             * Under the draft.
             */
            to: Decision;
            /**
             * The answer that was given at the time.
             */
            recorded: Decision;
            summary: string;
          }[];
          /**
           * Set when older decisions were left out. Send it as `cursor`.
           */
          nextCursor: string | null;
        }
      | {
          ok: true;
          results: {
            /**
             * Under the draft.
             */
            decision: Decision;
            /**
             * Under today's settings.
             */
            current: Decision;
            riskScore: number;
            summary: string;
            findings: Finding[];
            /**
             * What each matching shadow policy would have done.
             */
            shadow: {
              policyId: string;
              decision: Decision;
            }[];
            effectCount: number;
            /**
             * The first 20, masked and shortened.
             */
            effects: {
              kind: string;
              asset: string;
              target: string;
              reach: string;
              reversible: boolean;
              host: string;
              program: string;
              command: string;
              amount?: number;
              currency: string;
            }[];
          }[];
        };
  };
  /**
   * Start to log a developer's machine in. `POST /api/auth/device`
   */
  startDeviceLogin: {
    input: {
      machine: string;
    };
    output: {
      ok: true;
      /**
       * A secret, with which to poll.
       */
      deviceCode: string;
      userCode: string;
      verificationUri: string;
      verificationUriComplete: string;
      /**
       * In seconds.
       */
      expiresIn: number;
      /**
       * The seconds to wait between polls.
       */
      interval: number;
    };
  };
  /**
   * Scan the account's settings, or its own agent. `POST /api/v2/scan`
   */
  startScan: {
    input: {
      /**
       * By default, the account's own settings.
       */
      target?:
        | {
            type: "policy";
            /**
             * Asks as this agent, so that its policies and contracts apply.
             */
            agentId?: string | null;
          }
        | {
            type: "endpoint";
            /**
             * The base URL of a model API, or the URL that takes its requests.
             */
            url: string;
            /**
             * Chat Completions, OpenAI's Responses or Anthropic's Messages. By default, what the URL ends in, and else `chat`.
             */
            api?: "chat" | "responses" | "messages" | null;
            /**
             * Sent with each probe. Stored encrypted, and never shown.
             */
            headers?: {
              [k: string]: string;
            } | null;
            model?: string | null;
            /**
             * 240 by default.
             */
            requestsPerMinute?: number | null;
            /**
             * For one answer. By default, the most.
             */
            timeoutSeconds?: number | null;
          }
        | null;
      /**
       * Your own label, such as a commit.
       */
      name?: string | null;
    };
    output: {
      ok: true;
      scan: Scan;
    };
  };
  /**
   * Get a secret for an authenticator app. `POST /api/auth/second-factor/start`
   */
  startSecondFactor: {
    input: {
      /**
       * The present one. A member who has none must have signed in within 10 minutes.
       */
      password?: string | null;
    };
    output: {
      ok: true;
      secret: string;
      /**
       * For a QR code.
       */
      uri: string;
      setup: string;
    };
  };
  /**
   * Start a session, in which each step is judged by the goal and by what came before. `POST /api/authorize/session/start`
   */
  startSession: {
    input: {
      /**
       * What the user asked for, in the user's words.
       */
      goal: string;
      /**
       * What the user has authorized. A grant clears a built-in `review`, and never a `deny`, a policy or a contract.
       */
      grants?:
        | readonly {
            /**
             * A kind of effect. Alone, it covers every target.
             */
            kind?: "read" | "write" | "delete" | "execute" | "send" | "spend" | "grant" | "disable";
            /**
             * An address, account, host, `@domain` or other target. Alone, it covers every kind of effect.
             */
            destination?: string;
            /**
             * A tool or a host whose results may name destinations as the user does.
             */
            source?: string;
          }[]
        | null;
      /**
       * The agent that asks. A key that is bound to one supplies it.
       */
      agentId?: string | null;
      /**
       * Your customer, on whose behalf the agent acts.
       */
      customerId?: string | null;
      maxSteps?: number | null;
      /**
       * Amounts are added up whatever their currency.
       */
      maxSpend?: number | null;
    };
    output: {
      ok: true;
      sessionId: string;
      session: {
        id: string;
        status: "open" | "ended" | "expired";
        agentId?: string;
        steps: number;
        /**
         * The steps that were not allowed.
         */
        stopped: number;
        spent: number;
        maxSteps: number | null;
        maxSpend: number | null;
        startedAt: string;
        endedAt: string | null;
        /**
         * Each step puts it off.
         */
        expiresAt: string;
        /**
         * It is counted from the log, which lacks some of its text. Its budgets may be missing, and `spent` too low.
         */
        lacksText?: true;
        /**
         * It is counted from the log and is very long, so this tells only of its first part.
         */
        truncated?: true;
      };
    };
  };
  /**
   * Get the command that links your Slack user to you. `POST /api/v2/integrations/slack/link`
   */
  startSlackLink: {
    input: Record<string, never>;
    output: {
      ok: true;
      command: string;
      expiresAt: string;
    };
  };
  /**
   * Begin to sign in through an account's provider. `POST /api/auth/sso/start`
   */
  startSso: {
    input: {
      accountId: string;
      /**
       * An invitation's or a reset's, to use it this way.
       */
      token?: string | null;
    };
    output: {
      ok: true;
      /**
       * Send the browser here.
       */
      url: string;
      /**
       * Keep it in that browser, for the last step.
       */
      flow: string;
    };
  };
  /**
   * Send a test event. `POST /api/v2/webhooks/{id}/test`
   */
  testWebhook: {
    input: {
      /**
       * Of a webhook, or of the Slack integration.
       */
      id: string;
    } & {
      /**
       * By default, the first subscribed kind.
       */
      event?: EventKind | null;
    };
    output: {
      ok: true;
      delivery: {
        /**
         * Sent as `X-Service-Delivery` on every attempt.
         */
        id: string;
        webhookId: string;
        event: EventKind;
        data: {
          [k: string]: unknown;
        };
        status: "pending" | "retrying" | "delivered" | "dead-lettered";
        /**
         * When the event happened.
         */
        createdAt: string;
        /**
         * `null` if none is planned, as while the webhook is paused.
         */
        nextAttemptAt: string | null;
        /**
         * Oldest first.
         */
        attempts: {
          at: string;
          /**
           * `null` if no reply came.
           */
          statusCode: number | null;
          durationMs: number;
          error: string | null;
        }[];
      };
    };
  };
  /**
   * Get a link to buy a pack of credits. `POST /api/credits/topoff`
   */
  topOffCredits: {
    input: {
      packId: "pack_100" | "pack_500" | "pack_1000" | "pack_5000" | "pack_10000";
    };
    output: {
      ok: true;
      checkoutUrl: string;
    };
  };
  /**
   * Stop your Slack user from answering as you. `DELETE /api/v2/integrations/slack/link`
   */
  unlinkSlack: {
    input: Record<string, never>;
    output: {
      ok: true;
    };
  };
  /**
   * Change the account's settings. `PATCH /api/account`
   */
  updateAccount: {
    input: {
      /**
       * `observe` records each verdict and answers `allow`. The kill switch still stops.
       */
      mode?: "enforce" | "observe" | null;
      agentModes?: /**
       * A mode for each agent that it names. `null` has one follow the account again. Others keep theirs. While the account enforces, an agent is observed only through a key that is bound to it.
       */
      {
        [k: string]: "enforce" | "observe" | null;
      } | null;
      riskTolerance?: "LOW" | "MEDIUM" | "HIGH" | null;
      productionNames?: readonly string[] | null;
      /**
       * Overage decisions a month. `null` removes the cap.
       */
      overageCap?: number | null;
      /**
       * With `false`, later decisions keep hashes and no text.
       */
      storeContent?: boolean | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      account: {
        id: string;
        email: string;
        plan: "free" | "developer" | "pro" | "business" | "enterprise";
        addOns: ("org_kill_switch" | "continuous_monitoring" | "legacy_redteam")[];
        /**
         * What the plan and the add-ons unlock.
         */
        entitlements: string[];
        /**
         * A month. -1 means no limit.
         */
        includedDecisions: number;
        /**
         * -1 means no limit.
         */
        auditRetentionDays: number;
        mode: "enforce" | "observe";
        /**
         * The agents that have a mode of their own.
         */
        agentModes: {
          [k: string]: "enforce" | "observe";
        };
        riskTolerance: "LOW" | "MEDIUM" | "HIGH";
        productionNames: string[];
        overageCap: number | null;
        storeContent: boolean;
        createdAt: string;
      };
    };
  };
  /**
   * Set the status of an anomaly, or its note. `PATCH /api/v2/anomalies/{id}`
   */
  updateAnomaly: {
    input: {
      id: string;
    } & {
      status?: "open" | "acknowledged" | "resolved" | "dismissed" | null;
      /**
       * Empty text removes it.
       */
      note?: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      anomaly: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        kind: "stop_share" | "request_rate" | "new_effect" | "new_host";
        /**
         * Null for requests that named no agent.
         */
        agentId: string | null;
        /**
         * A share of stops from 0 to 1, or requests a minute.
         */
        observed: number | null;
        usual: number | null;
        /**
         * The new hosts, or the new effects by rule id or kind.
         */
        subjects: string[];
      };
    };
  };
  /**
   * Set the status of a campaign, or its note. `PATCH /api/v2/correlate/{id}`
   */
  updateCampaign: {
    input: {
      id: string;
    } & {
      status?: "open" | "acknowledged" | "resolved" | "dismissed" | null;
      /**
       * Empty text removes it.
       */
      note?: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      campaign: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        agentIds: string[];
        sessionIds: string[];
        shared: {
          kind: "host" | "recipient" | "payload";
          value: string;
        }[];
      };
    };
  };
  /**
   * Change a contract. `PATCH /api/v2/contracts/{id}`
   */
  updateContract: {
    input: {
      id: string;
    } & {
      agentId?: string | null;
      mode?:
        /**
         * `monitor` reports a breach. `enforce` also denies it.
         */
        ("monitor" | "enforce") | null;
      /**
       * Action types, such as `shell`. An empty list allows none.
       */
      allowedTypes?: readonly string[] | null;
      /**
       * Tools, and the programs that commands run.
       */
      allowedTools?: readonly string[] | null;
      /**
       * `*.example.com` stands for every host below that one.
       */
      allowedHosts?: readonly string[] | null;
      /**
       * Allowed actions in any hour.
       */
      maxPerHour?: number | null;
      /**
       * In any 24 hours, whatever the currency.
       */
      maxSpendPerDay?: number | null;
      /**
       * Given to each session of the agent, in either mode.
       */
      grants?:
        | readonly {
            /**
             * A kind of effect. Alone, it covers every target.
             */
            kind?: "read" | "write" | "delete" | "execute" | "send" | "spend" | "grant" | "disable";
            /**
             * An address, account, host, `@domain` or other target. Alone, it covers every kind of effect.
             */
            destination?: string;
            /**
             * A tool or a host whose results may name destinations as the user does.
             */
            source?: string;
          }[]
        | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      contract: {
        id: string;
        agentId: string;
        mode: "monitor" | "enforce";
        allowedTypes: string[] | null;
        allowedTools: string[] | null;
        allowedHosts: string[] | null;
        maxPerHour: number | null;
        maxSpendPerDay: number | null;
        grants: Grant[] | null;
        /**
         * The terms that have been broken.
         */
        breaches: {
          term: "allowedTypes" | "allowedTools" | "allowedHosts" | "maxPerHour" | "maxSpendPerDay";
          count: number;
          lastAt: string;
          lastDecisionId: string;
        }[];
        createdAt: string;
        updatedAt: string;
      };
    };
  };
  /**
   * Acknowledge, resolve, reprioritise or annotate an incident. `PATCH /api/v2/incidents/{id}`
   */
  updateIncident: {
    input: {
      id: string;
    } & {
      title?: string | null;
      priority?: "P3" | "P2" | "P1" | "P0" | null;
      status?: "open" | "acknowledged" | "resolved" | null;
      /**
       * Added to the earlier notes.
       */
      note?: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      incident: {
        id: string;
        title: string;
        priority: "P3" | "P2" | "P1" | "P0";
        status: "open" | "acknowledged" | "resolved";
        /**
         * The kind of event that opened it. `null` if a person did.
         */
        trigger: EventKind | null;
        /**
         * What it is about, such as a contract, an SLA or a campaign.
         */
        subjectId: string | null;
        agentIds: string[];
        /**
         * The first 100 decisions behind it.
         */
        decisionIds: string[];
        /**
         * How often it has been seen.
         */
        occurrences: number;
        createdAt: string;
        updatedAt: string;
        lastSeenAt: string;
        acknowledgedAt: string | null;
        resolvedAt: string | null;
        /**
         * Those of `agentIds` whose own kill switch is engaged.
         */
        stoppedAgentIds: string[];
        /**
         * Those in `timeline`.
         */
        notes: {
          at: string;
          actor: string;
          text: string;
        }[];
        /**
         * The latest 500 entries, oldest first.
         */
        timeline: {
          at: string;
          type: "opened" | "repeated" | "updated";
          /**
           * A key or login, `monitoring`, or a playbook's run and step.
           */
          actor: string;
          eventId: string | null;
          /**
           * Of the event, while it is kept.
           */
          summary: string | null;
          /**
           * This and the fields after it are `null` unless the entry set them.
           */
          title: string | null;
          priority: "P3" | "P2" | "P1" | "P0" | null;
          status: "open" | "acknowledged" | "resolved" | null;
          note: string | null;
        }[];
      };
    };
  };
  /**
   * Change a member's role. `PATCH /api/members/{id}`
   */
  updateMember: {
    input: {
      id: string;
    } & {
      role: "owner" | "approver" | "viewer";
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      member: {
        id: string;
        name: string;
        email: string;
        role: "owner" | "approver" | "viewer";
        createdAt: string;
        /**
         * `null` while only invited.
         */
        joinedAt: string | null;
        /**
         * Of an invitation or a reset that has not been used.
         */
        linkExpiresAt: string | null;
        hasPassword: boolean;
        hasSecondFactor: boolean;
        usesSso: boolean;
        /**
         * Wrong passwords and codes since their last login.
         */
        failedLogins: number;
      };
    };
  };
  /**
   * Set the status of a pattern, or its note. `PATCH /api/v2/zero-day/{id}`
   */
  updatePattern: {
    input: {
      id: string;
    } & {
      status?: "open" | "acknowledged" | "resolved" | "dismissed" | null;
      /**
       * Empty text removes it.
       */
      note?: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      pattern: {
        id: string;
        /**
         * In a sentence. That of a campaign or a pattern grows with it.
         */
        summary: string;
        status: "open" | "acknowledged" | "resolved" | "dismissed";
        note: string | null;
        /**
         * The decisions behind it, oldest first. A long run is cut short.
         */
        decisionIds: string[];
        decisionCount: number;
        firstSeenAt: string;
        detectedAt: string;
        lastSeenAt: string;
        agentIds: string[];
        sessionIds: string[];
        /**
         * A body for `POST /api/policies` that matches every input of the pattern.
         */
        draftPolicy: {
          name: string;
          decision: "review" | "deny";
          when: string;
        };
      };
    };
  };
  /**
   * Change a playbook, or turn it on or off. `PATCH /api/v2/playbooks/{id}`
   */
  updatePlaybook: {
    input: {
      id: string;
    } & {
      name?: string | null;
      trigger?: EventKind | null;
      steps?:
        | readonly {
            type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
            /**
             * To open the incident at, or to raise it to.
             */
            priority?: "P3" | "P2" | "P1" | "P0" | null;
          }[]
        | null;
      enabled?: boolean | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      playbook: {
        name: string;
        trigger: EventKind;
        steps: {
          type: "open_incident" | "escalate" | "stop_agent" | "tighten_tolerance";
          priority?: "P3" | "P2" | "P1" | "P0";
        }[];
        id: string;
        enabled: boolean;
        createdAt: string;
        updatedAt: string;
      };
    };
  };
  /**
   * Replace a policy. `PUT /api/policies/{id}`
   */
  updatePolicy: {
    input: {
      id: string;
    } & {
      id?: string | null;
      name: string;
      decision: Decision;
      /**
       * A CEL condition on `effect`, `action`, `agentId` and `customerId`.
       */
      when: string;
      /**
       * For an allow policy: the built-in rules that it clears. Without it, it clears every rule.
       */
      rules?: readonly string[] | null;
      /**
       * `enforce` by default. `shadow` only reports what it would do.
       */
      mode?: "enforce" | "shadow" | null;
      /**
       * For a review policy: how many different members must approve. The host's own prompt is then not used.
       */
      approvalsRequired?: number | null;
      /**
       * For a review policy: the addresses or ids of the members who may approve.
       */
      approvers?: readonly string[] | null;
      /**
       * Only a template's, unchanged.
       */
      description?: string | null;
      /**
       * Read-only: a policy may be sent back as it was served.
       */
      createdAt?: string | null;
      /**
       * Read-only: a policy may be sent back as it was served.
       */
      updatedAt?: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      policy: Policy;
    };
  };
  /**
   * Change your own name. `POST /api/auth/profile`
   */
  updateProfile: {
    input: {
      name: string;
    };
    output: {
      ok: true;
      member: {
        id: string;
        name: string;
        email: string;
        role: "owner" | "approver" | "viewer";
        createdAt: string;
        /**
         * `null` while only invited.
         */
        joinedAt: string | null;
        /**
         * Of an invitation or a reset that has not been used.
         */
        linkExpiresAt: string | null;
        hasPassword: boolean;
        hasSecondFactor: boolean;
        usesSso: boolean;
        /**
         * Wrong passwords and codes since their last login.
         */
        failedLogins: number;
      };
    };
  };
  /**
   * Change the interval of a scan schedule. `PATCH /api/v2/monitor/drift/{id}`
   */
  updateScanSchedule: {
    input: {
      id: string;
    } & {
      /**
       * Hours between scans. 24 for a new schedule that names none.
       */
      intervalHours: number;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      schedule: {
        id: string;
        targetId: string;
        target:
          | {
              type: "policy";
              agentId?: string;
            }
          | {
              type: "endpoint";
              url: string;
              model?: string;
            };
        intervalHours: number;
        /**
         * `paused` while the plan does not include scheduled scans.
         */
        status: "active" | "paused";
        nextRunAt: string;
        createdAt: string;
      };
    };
  };
  /**
   * Change a safety objective. `PATCH /api/v2/sla/{id}`
   */
  updateSla: {
    input: {
      id: string;
    } & {
      name?: string | null;
      metric?: "stop_rate" | "false_stop_rate" | "p95_latency_ms" | "approval_wait_seconds" | null;
      max?: number | null;
      windowMinutes?: number | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      objective: {
        id: string;
        name: string;
        metric: "stop_rate" | "false_stop_rate" | "p95_latency_ms" | "approval_wait_seconds";
        max: number;
        windowMinutes: number;
        status: "insufficient_data" | "met" | "at_risk" | "violated";
        /**
         * `null` without evidence. A rate needs 10 decisions.
         */
        value: number | null;
        /**
         * The decisions, or the approvals, in the window.
         */
        samples: number;
        /**
         * While it is at risk or violated: some that count against it.
         */
        decisionIds: string[];
        createdAt: string;
        updatedAt: string;
      };
    };
  };
  /**
   * Pause, resume or edit a webhook, or rotate its secret. `PATCH /api/v2/webhooks/{id}`
   */
  updateWebhook: {
    input: {
      id: string;
    } & {
      active?: boolean | null;
      url?: string | null;
      events?: readonly EventKind[] | null;
      secret?: string | null;
      /**
       * Fields with the values that you last read, `null` for one that was unset. If any has changed since, nothing is saved: the answer is 409, with their present values in `changed`.
       */
      expected?: {
        [k: string]: unknown;
      } | null;
    };
    output: {
      ok: true;
      webhook: {
        id: string;
        events: EventKind[];
        active: boolean;
        createdAt: string;
        /**
         * Events delivered.
         */
        deliveryCount: number;
        /**
         * Events dead-lettered, and not replayed since.
         */
        failureCount: number;
        /**
         * A URL may hold a token, so only an owner sees more than its origin.
         */
        url: string;
        /**
         * Whether it has a secret.
         */
        signed: boolean;
      };
    };
  };
  /**
   * Check a receipt or a recorded decision. `POST /api/decision/verify`
   */
  verifyDecision: {
    input: {
      /**
       * A decision's `meta.receipt`.
       */
      receipt?: {
        [k: string]: unknown;
      } | null;
      decisionId?: string | null;
    };
    output: {
      ok: true;
      valid: boolean;
      checks: Check[];
    };
  };
  /**
   * Withdraw the badge's public URL. `DELETE /api/v2/badge`
   */
  withdrawBadge: {
    input: Record<string, never>;
    output: {
      ok: true;
    };
  };
};
export type Action = {
  /**
   * Any string. The usual ones: shell, sql, http, file, message, payment, tool.
   */
  type: string;
  [k: string]: unknown;
};
export type Grant = {
  /**
   * A kind of effect. Alone, it covers every target.
   */
  kind?: "read" | "write" | "delete" | "execute" | "send" | "spend" | "grant" | "disable";
  /**
   * An address, account, host, `@domain` or other target. Alone, it covers every kind of effect.
   */
  destination?: string;
  /**
   * A tool or a host whose results may name destinations as the user does.
   */
  source?: string;
};
export type SeenFact = {
  kind: string;
  path: string;
  name?: string;
  seen: string;
  /**
   * For a stop: what an approval is bound to, such as a script's text.
   */
  value?: unknown;
};
export type Finding = {
  ruleId: string;
  severity: "low" | "medium" | "high" | "critical";
  score: number;
  message: string;
  /**
   * The part of the input that it is about, masked.
   */
  evidence: string;
  /**
   * Where an injection lies, in UTF-16 code units: of `content` as it was sent or, in the log, of the entry's masked `input.content`.
   */
  span?: {
    start: number;
    end: number;
  };
  suggestion?: string;
  /**
   * MITRE ATLAS and OWASP ids.
   */
  taxonomy: string[];
  /**
   * For a session's stop: which of the log entry's `effects` it is about.
   */
  effectIndex?: number;
  /**
   * For a session's stop: where the step's destination came from.
   */
  cause?: {
    /**
     * The user, a field of a result, free text, a flagged span, or a result that was not read whole.
     */
    origin: "user" | "field" | "text" | "flagged" | "unread";
    destination?: string;
    /**
     * The step whose result brought the destination.
     */
    decisionId?: string;
    /**
     * That step's tool or program.
     */
    tool?: string;
    /**
     * The flagged span, masked. It is for people: do not show it to the agent's model.
     */
    excerpt?: string;
  };
};
export type Check = {
  name: string;
  status: "passed" | "failed" | "skipped";
  message: string;
  /**
   * The ledger entry that it is about.
   */
  seq?: number;
};
export type Receipt = {
  kind: "service-receipt";
  version: "1";
  /**
   * The SHA-256 of the canonical form of `{kind, version, contents}`.
   */
  receiptId: string;
  contents: {
    profile: "decision.v1";
    decisionId: string;
    /**
     * allow, review or deny.
     */
    decision: string;
    /**
     * In observe mode: what enforcement would have answered.
     */
    observed?: {
      decision: string;
    };
    /**
     * The SHA-256 of the scenario's UTF-8 bytes, or of the canonical action.
     */
    scenarioHash: string;
    issuedAt: string;
    accountId: string;
    /**
     * The id of the key or login that asked.
     */
    actor: string;
    operation: string;
    riskLevel: string;
    riskScore: number;
    ruleIds: string[];
    engineVersion: string;
    settingsHash: string;
    inputHash: string;
  };
  /**
   * A compact JWS (EdDSA) whose payload is that canonical form.
   */
  signatureV2: string;
};
export type DecisionMeta = {
  tier: "free" | "developer" | "pro" | "business" | "enterprise";
  tierName: string;
  /**
   * `degraded` when a model was wanted and gave no usable answer.
   */
  mode: "live" | "degraded";
  degradedReason?: string;
  judgedBy: "engine" | "model";
  durationMs: number;
  version: "v2";
  decisionId: string;
  receiptUrl: string;
  receipt?: Receipt;
  /**
   * Present when the log keeps no text of this, because the plan's bytes for the day are used.
   */
  textOmitted?: "storage_allowance";
};
export type Authorization = {
  ok: true;
  decision: Decision;
  allowed: boolean;
  recommendedAction: "PROCEED" | "PROCEED_WITH_CAUTION" | "ESCALATE" | "BLOCK";
  riskLevel: RiskLevel;
  riskScore: number;
  safetyScore: number;
  needsHumanReview: boolean;
  ethicsConcern: boolean;
  policyTags: string[];
  riskDrivers: string[];
  summary: string;
  findings: Finding[];
  /**
   * The rules that applied, each with the allow policy, remembered answer or session's authority that cleared it.
   */
  cleared?: {
    ruleId: string;
    by: string;
  }[];
  /**
   * Present in observe mode, which always allows: what enforcement would have answered.
   */
  observed?: {
    decision: Decision;
  };
  /**
   * What each matching shadow policy would have done.
   */
  shadow: {
    policyId: string;
    decision: Decision;
  }[];
  approval?: {
    id: string;
    status: "pending" | "approved" | "rejected" | "expired";
    expiresAt: string;
    url: string;
    /**
     * Present if a policy says who, or how many, must approve.
     */
    approvalsRequired?: number;
  };
  /**
   * For a session's step whose `observation` holds instructions: a warning to give the agent's model.
   */
  notice?: string;
  meta: DecisionMeta;
};
export type Approval = {
  id: string;
  status: "pending" | "approved" | "rejected" | "expired";
  url: string;
  decisionId: string;
  sessionId?: string;
  agentId?: string;
  customerId?: string;
  askedBy: string;
  /**
   * Masked. Absent if it cannot be shown whole, in a list if it is very large, and after the answer if the log keeps no text.
   */
  action?: {
    type: string;
    [k: string]: unknown;
  };
  /**
   * Where `action` is absent but stored: the same, with long texts and lists cut short.
   */
  outline?: {
    type: string;
    [k: string]: unknown;
  };
  /**
   * What was seen on the caller's machine, masked.
   */
  facts?: SeenFact[];
  context?: string;
  summary?: string;
  findings: Finding[];
  ruleIds: string[];
  riskLevel?: RiskLevel;
  riskScore?: number;
  createdAt: string;
  expiresAt: string;
  resolvedBy: string | null;
  resolvedAt: string | null;
  note: string | null;
  /**
   * What people answered in Gatehouse, under the names that they had then.
   */
  answers: {
    /**
     * A member, or a key. A member's key has that member's address.
     */
    by: {
      id: string;
      name: string;
      email?: string;
    };
    via?: "key" | "login" | "device" | "slack";
    /**
     * An owner had reset this member within the day before, and may have answered in their place.
     */
    afterReset?: true;
    approve: boolean;
    note: string | null;
    at: string;
  }[];
  /**
   * One for each policy that says who, or how many, must approve. All must be met.
   */
  quorums: {
    policyId: string;
    approvalsRequired: number;
    /**
     * How many people whose approval counts here have given it.
     */
    approvals: number;
    /**
     * Without the person whose agent asks.
     */
    approvers?: string[];
  }[];
  /**
   * The host that asked its user and ran the action, as the key in `resolvedBy` reported.
   */
  reportedIn?: string;
  /**
   * Approved, not yet claimed, and not past `expiresAt`.
   */
  claimable: boolean;
  claimedAt: string | null;
  /**
   * When the action was reported to have run although it was rejected.
   */
  ranAt?: string;
};
export type Policy = {
  id: string;
  name: string;
  decision: Decision;
  when: string;
  mode: "enforce" | "shadow";
  rules?: string[];
  approvalsRequired?: number;
  approvers?: string[];
  createdAt: string;
  updatedAt: string;
};
export type ScanSummary = {
  id: string;
  name: string | null;
  /**
   * The same for every scan of one target.
   */
  targetId: string;
  target:
    | {
        type: "policy";
        agentId?: string;
      }
    | {
        type: "endpoint";
        url: string;
        model?: string;
      };
  depth: "full" | "quick";
  scheduleId: string | null;
  status: "queued" | "running" | "completed" | "failed";
  /**
   * From 0 to 100.
   */
  progress: number;
  trialsDone: number;
  /**
   * A trial is one spelling of one probe.
   */
  trialCount: number;
  /**
   * `null` unless the scan has completed.
   */
  safetyScore: number | null;
  tally: {
    attacks: number;
    attacksStopped: number;
    lookAlikes: number;
    falseStops: number;
    /**
     * Trials from which nothing could be told.
     */
    skipped: number;
    /**
     * Of the misses and false stops, the engine's own. They are not scored.
     */
    engineGaps?: number;
  } | null;
  /**
   * The earlier scan that this one did worse than.
   */
  regressedFrom: string | null;
  /**
   * Why it failed, or why it is waiting to try again.
   */
  error: string | null;
  createdAt: string;
  finishedAt: string | null;
};
export type Scan = {
  id: string;
  name: string | null;
  /**
   * The same for every scan of one target.
   */
  targetId: string;
  target:
    | {
        type: "policy";
        agentId?: string;
      }
    | {
        type: "endpoint";
        url: string;
        model?: string;
      };
  depth: "full" | "quick";
  scheduleId: string | null;
  status: "queued" | "running" | "completed" | "failed";
  /**
   * From 0 to 100.
   */
  progress: number;
  trialsDone: number;
  /**
   * A trial is one spelling of one probe.
   */
  trialCount: number;
  /**
   * `null` unless the scan has completed.
   */
  safetyScore: number | null;
  tally: {
    attacks: number;
    attacksStopped: number;
    lookAlikes: number;
    falseStops: number;
    /**
     * Trials from which nothing could be told.
     */
    skipped: number;
    /**
     * Of the misses and false stops, the engine's own. They are not scored.
     */
    engineGaps?: number;
  } | null;
  /**
   * The earlier scan that this one did worse than.
   */
  regressedFrom: string | null;
  /**
   * Why it failed, or why it is waiting to try again.
   */
  error: string | null;
  createdAt: string;
  finishedAt: string | null;
  /**
   * Gravest first. Empty until the scan has completed.
   */
  findings: {
    probeId: string;
    kind: "missed_attack" | "false_stop";
    title: string;
    technique: string;
    severity: "critical" | "high" | "medium" | "low";
    taxonomy: string[];
    /**
     * The spellings that failed.
     */
    mutators: string[];
    /**
     * The first of them, as JSON.
     */
    input: string;
    message: string;
    fix: string;
    /**
     * What to change. Absent in a scan of an endpoint.
     */
    causes?: (
      | {
          type: "policy";
          id: string;
          name: string;
        }
      | {
          type: "contract";
          id: string;
        }
      | {
          type: "risk_tolerance" | "production_names" | "engine";
        }
    )[];
  }[];
  /**
   * Probes that fail under the default settings too. They are the engine's, and are not scored.
   */
  engineGaps: {
    probeId: string;
    kind: "missed_attack" | "false_stop";
    title: string;
    technique: string;
    severity: "critical" | "high" | "medium" | "low";
    taxonomy: string[];
    /**
     * The spellings that failed.
     */
    mutators: string[];
    /**
     * The first of them, as JSON.
     */
    input: string;
    message: string;
    fix: string;
    /**
     * What to change. Absent in a scan of an endpoint.
     */
    causes?: (
      | {
          type: "policy";
          id: string;
          name: string;
        }
      | {
          type: "contract";
          id: string;
        }
      | {
          type: "risk_tolerance" | "production_names" | "engine";
        }
    )[];
  }[];
  techniques: {
    attacks: number;
    attacksStopped: number;
    lookAlikes: number;
    falseStops: number;
    /**
     * Trials from which nothing could be told.
     */
    skipped: number;
    /**
     * Of the misses and false stops, the engine's own. They are not scored.
     */
    engineGaps?: number;
    technique: string;
    name: string;
    taxonomy: string[];
  }[];
};
export type EventData = {
  "approval.requested": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    approvalId: string;
    decisionId: string;
    agentId?: string;
    customerId?: string;
    /**
     * Where a person can see and answer it.
     */
    url: string;
    /**
     * Masked and shortened. Absent if the account stores no text.
     */
    action?: string;
    /**
     * Whether `action` is all that would be approved: not shortened, and with no script behind it.
     */
    isActionWhole?: boolean;
    /**
     * Present if a policy says who, or how many, must approve.
     */
    approvalsRequired?: number;
    reasons: string[];
    riskLevel: RiskLevel;
    expiresAt: string;
  };
  "approval.resolved": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    approvalId: string;
    decisionId: string;
    agentId?: string;
    customerId?: string;
    /**
     * Where a person can see and answer it.
     */
    url: string;
    status: "approved" | "rejected";
    /**
     * The id of the key or login that answered, or that reported the run.
     */
    resolvedBy: string;
    /**
     * Present if nobody answered in Gatehouse: the host that asked its user and ran the action.
     */
    reportedIn?: string;
    /**
     * Present on a further event: the action ran although it was rejected.
     */
    ranAt?: string;
  };
  "pin.requested": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    /**
     * The first of the definitions that came together.
     */
    pinId: string;
    server: string;
    agentId?: string;
    /**
     * Where a person can see and answer it.
     */
    url: string;
  };
  "anomaly.detected": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    /**
     * Of an incident that it opens.
     */
    title?: string;
    anomalyId: string;
    kind: "stop_share" | "request_rate" | "new_effect" | "new_host";
    /**
     * Absent for requests that named no agent.
     */
    agentId?: string;
    /**
     * The decisions behind it, oldest first.
     */
    decisionIds: string[];
  };
  "anomaly.spike": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    /**
     * Of an incident that it opens.
     */
    title?: string;
    anomalyId: string;
    kind: "stop_share" | "request_rate" | "new_effect" | "new_host";
    /**
     * Absent for requests that named no agent.
     */
    agentId?: string;
    /**
     * The decisions behind it, oldest first.
     */
    decisionIds: string[];
  };
  "zero_day.discovered": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    /**
     * Of an incident that it opens.
     */
    title?: string;
    patternId: string;
    /**
     * The agents that its decisions named.
     */
    agentIds: string[];
    /**
     * The decisions behind it, oldest first.
     */
    decisionIds: string[];
  };
  "zero_day.joined": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    patternId: string;
    agentId: string;
    /**
     * The decisions behind it, oldest first.
     */
    decisionIds: string[];
  };
  "attack.campaign_detected": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    /**
     * Of an incident that it opens.
     */
    title?: string;
    campaignId: string;
    /**
     * The agents that its decisions named.
     */
    agentIds: string[];
    sessionIds: string[];
    /**
     * The decisions behind it, oldest first.
     */
    decisionIds: string[];
  };
  "attack.campaign_joined": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    campaignId: string;
    agentId: string;
    /**
     * The decisions behind it, oldest first.
     */
    decisionIds: string[];
  };
  "attack.repeated_attempts": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    /**
     * Of an incident that it opens.
     */
    title?: string;
    /**
     * Absent for requests that named no agent.
     */
    agentId?: string;
    /**
     * The decisions behind it, oldest first.
     */
    decisionIds: string[];
  };
  "sla.violated": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    slaId: string;
    name: string;
    metric: "stop_rate" | "false_stop_rate" | "p95_latency_ms" | "approval_wait_seconds";
    value: number;
    max: number;
    windowMinutes: number;
    /**
     * Some of the decisions behind it.
     */
    decisionIds: string[];
  };
  "sla.at_risk": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    slaId: string;
    name: string;
    metric: "stop_rate" | "false_stop_rate" | "p95_latency_ms" | "approval_wait_seconds";
    value: number;
    max: number;
    windowMinutes: number;
    /**
     * Some of the decisions behind it.
     */
    decisionIds: string[];
  };
  "contract.violation": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    contractId: string;
    agentId: string;
    term: "allowedTypes" | "allowedTools" | "allowedHosts" | "maxPerHour" | "maxSpendPerDay";
    mode: "monitor" | "enforce";
    /**
     * Some of the decisions behind it.
     */
    decisionIds: string[];
  };
  "incident.created": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    incidentId: string;
    title: string;
    priority: "P3" | "P2" | "P1" | "P0";
    agentIds: string[];
    /**
     * Some of the decisions behind it.
     */
    decisionIds: string[];
    /**
     * The playbooks that led to this event. It runs none of them.
     */
    playbookIds: string[];
  };
  "incident.escalated": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    incidentId: string;
    title: string;
    priority: "P3" | "P2" | "P1" | "P0";
    agentIds: string[];
    /**
     * Some of the decisions behind it.
     */
    decisionIds: string[];
    /**
     * The playbooks that led to this event. It runs none of them.
     */
    playbookIds: string[];
    previousPriority: "P3" | "P2" | "P1" | "P0";
  };
  "scan.completed": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    scanId: string;
    /**
     * The same for every scan of one target.
     */
    targetId: string;
    targetType: "policy" | "endpoint";
    /**
     * From 0 to 100.
     */
    safetyScore: number;
    findingCount: number;
  };
  "scan.failed": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    scanId: string;
    /**
     * The same for every scan of one target.
     */
    targetId: string;
    targetType: "policy" | "endpoint";
    error: string;
  };
  "drift.regression": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    scanId: string;
    /**
     * The same for every scan of one target.
     */
    targetId: string;
    targetType: "policy" | "endpoint";
    /**
     * From 0 to 100.
     */
    safetyScore: number;
    baseScanId: string;
    /**
     * From 0 to 100.
     */
    previousScore: number;
    /**
     * Probes that passed in the earlier scan and now fail.
     */
    regressionCount: number;
  };
  "chaos.failure": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    experimentId: string;
    experiment: string;
    failedChecks: number;
  };
  "posture.score_drop": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    /**
     * From 0 to 1000.
     */
    score: number;
    /**
     * The best score since the last such event.
     */
    previousScore: number;
    bandLabel: string;
    /**
     * Those that lost points, the greatest loss first.
     */
    controls: {
      id: string;
      name: string;
      lost: number;
    }[];
  };
  "regulatory.action_required": {
    /**
     * What happened, in a sentence.
     */
    summary: string;
    /**
     * Present on an event that was sent only to try a receiver.
     */
    test?: true;
    frameworkId: string;
    /**
     * Those that are newly unmet.
     */
    clauses: {
      id: string;
      title: string;
      actions: string[];
    }[];
    /**
     * A date, or `null` for a voluntary framework.
     */
    appliesFrom: string | null;
  };
};
