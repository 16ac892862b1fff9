"""Private. The use cases that apply the rules: steps, rolls, battles, odds and formulas."""
