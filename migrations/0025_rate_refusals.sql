CREATE TABLE `rate_refusals` (
	`account_id` text NOT NULL,
	`credential_id` text NOT NULL,
	`scope` text NOT NULL,
	`per_minute` integer NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`account_id`, `credential_id`, `scope`)
);
