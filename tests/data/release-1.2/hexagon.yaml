problem: tour
grid: hex
piece: wazir
missing: fewest
closed: true
board: |2
    .  .  .
  .  #  .
    .  .
