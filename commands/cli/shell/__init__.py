"""What the commands share: options, printing, prompts, completion and crashes."""
