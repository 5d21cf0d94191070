-- A made-up month, March 2026, with four planted faults. Each sum is worked out from the rule book.
-- One player's id has quotes, a backslash and Hindi, to show that any text survives the export.
SET client_encoding = 'UTF8';

INSERT INTO games VALUES
    (1, 'points',   0.50, NULL, 10, '2026-03-01 00:30+05:30'),
    (2, 'points',   0.25, NULL, 10, '2026-03-09 21:30+05:30'),
    (3, 'points',   2.00, NULL, 10, '2026-03-17 19:30+05:30'),
    (4, 'pool_101', NULL,  100, 10, '2026-03-24 22:30+05:30'),
    (5, 'points',   1.00, NULL, 10, '2026-04-01 00:00+05:30');

INSERT INTO deals VALUES
    (101, 1, 1, '2026-03-01 00:00+05:30', '7H'),
    (102, 1, 2, '2026-03-01 00:30+05:30', 'QS'),
    (201, 2, 1, '2026-03-09 21:20+05:30', '7H'),
    (202, 2, 2, '2026-03-09 21:30+05:30', '4C'),
    (301, 3, 1, '2026-03-17 19:20+05:30', '7C'),
    (401, 4, 1, '2026-03-24 22:10+05:30', '9D'),
    (402, 4, 2, '2026-03-24 22:20+05:30', 'KC'),
    (403, 4, 3, '2026-03-24 22:30+05:30', '3S'),
    (501, 5, 1, '2026-04-01 00:00+05:30', '5D');

INSERT INTO seats (deal_id, player, result, points, amount, groups) VALUES
    -- Right. p2 pays for 2C 3S 3D QH, and p4's show has no pure sequence.
    (101, 'p1', 'won',          0,  48.60, '[["AH","2H","3H"], ["5C","6C","JK"], ["9S","9H","9D"], ["KS","KH","KD","KC"]]'),
    (101, 'p2', 'lost',        18,  -9.00, '[["4D","5D","6D"], ["10S","JS","7S"], ["8C","8H","8D"], ["2C","3S","3D","QH"]]'),
    (101, 'p3', 'packed',      10,  -5.00, NULL),
    (101, 'p4', 'bad_declare', 80, -40.00, '[["AS","2S","JK"], ["10H","JH","7D"], ["4S","4H","4C"], ["QS","QD","QC","7C"]]'),

    -- An overcharge. Only 8D 5C KS count: 23 points, or 11.50. So 28.50 goes back.
    -- p1 should have won 11.50 + 15.00 less a rake of 2.65, or 23.85. That is 25.65 less.
    (102, 'p1',            'won',     0,  49.50, '[["AS","2S","3S"], ["9C","10C","JK"], ["6S","6H","6D"], ["JS","JH","JD","JC"]]'),
    (102, 'इक्का''s "A\K"', 'lost',   80, -40.00, '[["3H","4H","5H"], ["5C","6C","7C","QD"], ["2D","2C","2H"], ["8D","5C","KS"]]'),
    (102, 'p2',            'packed', 30, -15.00, NULL),

    -- An undercharge. p3's cards add up to 61, but a hand with no pure sequence costs 80: 4.75 more.
    -- p2 should have won 20.00 + 7.50 less a rake of 2.75, or 24.75. That is 4.27 more.
    (201, 'p2', 'won',        0,  20.48, '[["AH","2H","3H"], ["5C","6C","JK"], ["9S","9H","9D"], ["KS","KH","KD","KC"]]'),
    (201, 'p3', 'lost',      61, -15.25, '[["2S","2D","2C"], ["3S","3D","3C"], ["4S","4H","5D"], ["6H","8S","9C","QD"]]'),
    (201, 'p4', 'timed_out', 30,  -7.50, NULL),

    -- Right. p4 wins without a show.
    (202, 'p3', 'packed', 10, -2.50, NULL),
    (202, 'p4', 'won',     0,  2.25, NULL),

    -- A first drop charged as a middle drop, so 20 points, or 40.00, go back.
    -- p3 should have won 20.00 + 24.00 less a rake of 4.40, or 39.60. That is 36.00 less.
    (301, 'p3',            'won',     0,  75.60, '[["AH","2H","3H"], ["5C","6C","JK"], ["9S","9H","9D"], ["KS","KH","KD","KC"]]'),
    (301, 'इक्का''s "A\K"', 'packed', 30, -60.00, NULL),
    (301, 'p4',            'lost',   12, -24.00, '[["4D","5D","6D"], ["10S","JS","7S"], ["8C","8H","8D"], ["2C","3S","3D","4H"]]'),

    -- No drop costs 40, but in India this deal ended in April.
    (501, 'p1', 'packed', 40, -40.00, NULL),
    (501, 'p2', 'won',     0,  36.00, NULL);

UPDATE seats SET first_turn = points = 10 WHERE result IN ('packed', 'timed_out');
UPDATE seats SET first_turn = true WHERE deal_id = 301 AND result = 'packed';

-- A wrong Pool payout. p4 rejoined, so the prize is four fees less the rake, or 360.00.
-- The platform counted three fees, and so paid p2 90.00 too little.
INSERT INTO entries VALUES
    (4, 'p2', 270.00, NULL), (4, 'इक्का''s "A\K"', 0, 'eliminated'), (4, 'p4', 0, 'eliminated');

INSERT INTO seats (deal_id, player, result, first_turn, points, total, rejoined) VALUES
    (401, 'p2',            'won',         NULL,   0,   0, false),
    (401, 'इक्का''s "A\K"', 'lost',        NULL,  72,  72, false),
    (401, 'p4',            'lost',        NULL,  80,  80, false),
    (402, 'p2',            'packed',      true,  20,  20, false),
    (402, 'इक्का''s "A\K"', 'won',         NULL,   0,  72, false),
    (402, 'p4',            'packed',      false, 40, 120, false),
    (403, 'p2',            'won',         NULL,   0,  20, false),
    (403, 'इक्का''s "A\K"', 'lost',        NULL,  35, 107, false),
    (403, 'p4',            'bad_declare', NULL,  80, 153, true);  -- Back on 73.
