"""Fights: each is a battle of single blows."""
