ALTER TABLE `billing_customers` ADD `lapses` text DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE `overage_charges` ADD `payment` text;--> statement-breakpoint
ALTER TABLE `receivers` ADD `connected_at` integer;