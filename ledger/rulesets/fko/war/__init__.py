"""War on the campaign's map: marches, pay and morale, the meeting of armies, and sieges."""
