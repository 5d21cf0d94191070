-- A row for each seat of each game that ended in the period, so that no game is cut in two.
SELECT 'game-' || g.id AS game_id, 'deal-' || d.id AS deal_id, d.deal_no, d.ended_at AS at,
       g.variant, g.point_value, g.entry_fee, g.rake_percent, d.wild_joker,
       count(*) OVER (PARTITION BY d.id) AS seat_count,
       s.player, s.result, s.first_turn, s.groups, s.points, s.amount, s.total, s.rejoined
FROM games g
JOIN deals d ON d.game_id = g.id
JOIN seats s ON s.deal_id = d.id
WHERE g.ended_at >= :'from' AND g.ended_at < :'until'
ORDER BY d.id, s.player;
