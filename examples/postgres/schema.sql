-- A small platform's history. Cards are written as AH, 10S and JK.

-- A Points game has a price for each point. A Pool game has an entry fee.
CREATE TABLE games (
    id           bigint PRIMARY KEY,
    variant      text NOT NULL CHECK (variant IN ('points', 'pool_101', 'pool_201')),
    point_value  numeric(8, 2),
    entry_fee    numeric(12, 2),
    rake_percent numeric(4, 2) NOT NULL,
    ended_at     timestamptz  -- Null while the game goes on.
);

-- Who entered a Pool game, and what the platform paid them.
CREATE TABLE entries (
    game_id bigint REFERENCES games,
    seat_no smallint,
    player  text NOT NULL,
    payout  numeric(12, 2) NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, seat_no)
);

CREATE TABLE deals (
    id         bigint PRIMARY KEY,
    game_id    bigint NOT NULL REFERENCES games,
    ended_at   timestamptz NOT NULL,
    wild_joker text NOT NULL,
    has_log    boolean NOT NULL DEFAULT false,  -- Every move was kept, and so were these:
    open_card  text,
    stock      text[],   -- Top first, as deep as it was drawn.
    stock_size smallint
);

-- What the platform decided for each player in a deal. The lowest seat plays first.
CREATE TABLE seats (
    deal_id  bigint REFERENCES deals,
    seat_no  smallint,
    player   text NOT NULL,
    result   text NOT NULL CHECK (result IN ('won', 'lost', 'packed', 'bad_declare', 'timed_out')),
    points   integer NOT NULL,  -- Charged, so 0 for the winner.
    amount   numeric(12, 2),    -- Won after the rake, or negative if lost. Null in Pool.
    groups   jsonb,             -- The last hand, as the player grouped it.
    dealt    text[],            -- The first hand, if the deal has a log.
    rejoined boolean NOT NULL DEFAULT false,  -- In Pool: paid to come back after this deal.
    PRIMARY KEY (deal_id, seat_no)
);

CREATE TABLE moves (
    deal_id bigint,
    move_no integer,
    seat_no smallint NOT NULL,
    move    text NOT NULL CHECK (move IN ('draw', 'discard', 'drop', 'miss', 'show', 'submit')),
    pile    text CHECK (pile IN ('stock', 'waste')),  -- For a draw.
    card    text,   -- Drawn, discarded, or laid aside for a show.
    groups  jsonb,  -- Shown or submitted.
    PRIMARY KEY (deal_id, move_no),
    FOREIGN KEY (deal_id, seat_no) REFERENCES seats
);
