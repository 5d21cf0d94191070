-- An audit request, on one line of JSON, for each Points deal that has a log and each Pool game.
-- Run it with: psql -XqAt -v ON_ERROR_STOP=1 -v from=DATE -v until=DATE -f records.sql
-- Do not wrap it in COPY, whose text format doubles backslashes and so breaks the JSON.
SET client_encoding = 'UTF8';
SET TIME ZONE 'Asia/Kolkata';  -- Days begin in this zone. Keep it the same in seats.sql.

-- Money is sent as text, so that no reader takes it for a float.
SELECT jsonb_build_object(
    'id', 'deal-' || d.id,
    'at', d.ended_at,
    'replay', jsonb_build_object(
        'variant', g.variant,
        'point_value', g.point_value::text,
        'rake_percent', g.rake_percent::text,
        'wild_joker', d.wild_joker,
        'open_card', d.open_card,
        'stock', d.stock,
        'stock_size', d.stock_size,
        'players', seated.players,
        'hands', seated.hands,
        'moves', (
            SELECT jsonb_agg(jsonb_strip_nulls(jsonb_build_object(
                'player', s.player,
                'move', m.move,
                'from', m.pile,
                CASE WHEN m.move IN ('show', 'miss') THEN 'discard' ELSE 'card' END, m.card,
                'groups', m.groups)) ORDER BY m.move_no)
            FROM moves m JOIN seats s USING (deal_id, seat_no)
            WHERE m.deal_id = d.id)),
    'ruling', jsonb_strip_nulls(jsonb_build_object(
        'winner', seated.winner, 'points', seated.points, 'amounts', seated.amounts)))
FROM deals d
JOIN games g ON g.id = d.game_id
CROSS JOIN LATERAL (
    SELECT jsonb_agg(player ORDER BY seat_no) AS players,
           jsonb_object_agg(player, dealt) AS hands,
           min(player) FILTER (WHERE result = 'won') AS winner,
           jsonb_object_agg(player, points) AS points,
           jsonb_object_agg(player, amount::text) AS amounts
    FROM seats WHERE deal_id = d.id) seated
WHERE g.variant = 'points' AND d.has_log
  AND d.ended_at >= :'from' AND d.ended_at < :'until'

UNION ALL

-- A Pool game belongs, with all its deals, to the day on which it ended.
SELECT jsonb_build_object(
    'id', 'game-' || g.id,
    'at', g.ended_at,
    'game', jsonb_build_object(
        'variant', g.variant,
        'entry_fee', g.entry_fee::text,
        'rake_percent', g.rake_percent::text,
        'players', entered.players,
        'events', (
            SELECT jsonb_agg(e.event ORDER BY d.ended_at, d.id, e.step)
            FROM deals d
            CROSS JOIN LATERAL (  -- Each deal, and then those who rejoined after it.
                SELECT 0 AS step, jsonb_build_object(
                    'type', 'deal',
                    'winner', min(player) FILTER (WHERE result = 'won'),
                    'points', jsonb_object_agg(player, points) FILTER (WHERE result <> 'won')) AS event
                FROM seats WHERE deal_id = d.id
                UNION ALL
                SELECT 1 + seat_no, jsonb_build_object('type', 'rejoin', 'player', player)
                FROM seats WHERE deal_id = d.id AND rejoined) e
            WHERE d.game_id = g.id)),
    'ruling', jsonb_build_object('payouts', entered.payouts))
FROM games g
CROSS JOIN LATERAL (
    SELECT jsonb_agg(player ORDER BY seat_no) AS players,
           jsonb_object_agg(player, payout::text) AS payouts
    FROM entries WHERE game_id = g.id) entered
WHERE g.variant <> 'points'
  AND g.ended_at >= :'from' AND g.ended_at < :'until';
