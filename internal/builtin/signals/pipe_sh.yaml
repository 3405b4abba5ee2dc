type: rule
when: '"runs-download" in shell_hazards(input)'
