-- A row for each player of each Pool game that ended in the period.
SELECT 'game-' || g.id AS game_id, e.player, e.payout, e.state
FROM games g
JOIN entries e ON e.game_id = g.id
WHERE g.ended_at >= :'from' AND g.ended_at < :'until';
