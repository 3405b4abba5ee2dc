type: rule
when: '"wipe" in shell_hazards(input)'
