// Rating on boards, and reading them.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    public sealed unsafe partial class Gamer
    {
        /// <summary>Submits a rating durably. The result is whether the board took it.</summary>
        public Operation<bool> BeginRate(Rating rating)
        {
            using (var call = client.Enter())
            {
                playlog_rating native = rating.ToNative(call);
                return call.Begun(
                    Native.playlog_begin_rate(
                        call.Client, Id, &native, Operation.Done, call.User, call.Id),
                    it => it->changed != 0, Answerer);
            }
        }
    }

    public sealed unsafe partial class Client
    {
        /// <summary>Whether each rating replaces the last, so that a repeat is harmless.</summary>
        public bool BoardKeepsLatest(string board)
        {
            using (var call = Enter())
                return Native.playlog_board_keeps_latest(Handle, call.Text(board)) != 0;
        }

        /// <summary>Reads a page, with all ratings that have completed.</summary>
        public Operation<Page> BeginReadBoard(Query query)
        {
            Query asked = query.Copy();
            using (var call = Enter())
            {
                playlog_query native = asked.ToNative(call);
                return call.Begun(
                    Native.playlog_begin_read_board(
                        Handle, &native, Operation.Done, call.User, call.Id),
                    it => new Page(this, asked, (playlog_page*)it->@object));
            }
        }
    }

    /// <summary>Which page of which board to read.</summary>
    public sealed class Query
    {
        public Query(string board, int mode = 0)
        {
            Board = board;
            Mode = mode;
        }

        public string Board { get; }
        public int Mode { get; }

        /// <summary>Counted from 0.</summary>
        public int Start { get; set; }

        public int PageSize { get; set; } = 10;
        public Scope Scope { get; set; }

        /// <summary>Centres the page on this gamertag.</summary>
        [AllowNull, MaybeNull] public string Around { get; set; }

        /// <summary>For Scope.List.</summary>
        public IReadOnlyList<string> Gamertags { get; set; } = Array.Empty<string>();

        public int SeasonsAgo { get; set; }
        public DateTime? SeasonOf { get; set; }

        /// <summary>Whose friends, and who asks. The default is the first player.</summary>
        [AllowNull, MaybeNull] public Gamer Gamer { get; set; }

        internal Query Copy() => (Query)MemberwiseClone();

        internal unsafe playlog_query ToNative(Call call) => new playlog_query
        {
            size = (UIntPtr)sizeof(playlog_query),
            board = call.Text(Board),
            mode = Mode,
            start = Count(Start, nameof(Start)),
            page_size = Count(PageSize, nameof(PageSize)),
            scope = Scope,
            around = call.Text(Around),
            gamertags = call.Texts(Gamertags),
            gamertag_count = (uint)Gamertags.Count,
            seasons_ago = Count(SeasonsAgo, nameof(SeasonsAgo)),
            season_of = SeasonOf?.ToUniversalTime().Ticks ?? 0,
            gamer = Gamer?.Id ?? 0,
        };

        static uint Count(int value, string name)
        {
            if (value < 0) throw new ArgumentOutOfRangeException(name, "It may not be negative.");
            return (uint)value;
        }
    }

    public sealed class Page
    {
        internal unsafe Page(Client client, Query asked, playlog_page* it)
        {
            Title = Native.Text(it->title);
            Total = (int)it->total;
            Start = (int)it->start;
            Entries = Native.List(
                it->entries, it->count, entry => new Entry(client, (playlog_entry*)entry));
            SeasonStart = Native.Time(it->season_start);
            SeasonEnd = Native.Time(it->season_end);
            if (it->has_withheld_rating != 0) WithheldRating = it->withheld_rating;

            int size = (int)it->query->page_size;
            if (it->can_page_up != 0) Above = Turn(asked, Math.Max(0, Start - size));
            if (it->can_page_down != 0) Below = Turn(asked, Start + size);
        }

        public string Title { get; }
        public int Total { get; }
        public int Start { get; }
        public IReadOnlyList<Entry> Entries { get; }
        public DateTime? SeasonStart { get; }
        public DateTime? SeasonEnd { get; }

        /// <summary>The reader's better rating, which must be proven before it shows.</summary>
        public long? WithheldRating { get; }

        /// <summary>The queries for the pages next to this one; null where there is none.</summary>
        [AllowNull, MaybeNull] public Query Above { get; }
        [AllowNull, MaybeNull] public Query Below { get; }

        Query Turn(Query asked, int start)
        {
            Query query = asked.Copy();
            query.Start = start;
            query.Around = null;
            query.SeasonOf = SeasonStart;
            query.SeasonsAgo = 0;
            return query;
        }
    }

    public sealed class Entry
    {
        internal unsafe Entry(Client client, playlog_entry* it)
        {
            Rank = (int)it->rank;
            Gamertag = Native.Text(it->gamertag);
            DisplayName = Native.Text(it->display_name);
            Gamer = client.FindGamer(it->gamer);
            Rating = it->rating;
            RatingText = Native.Text(it->rating_text);
            Proof = it->proof;
            Ghost = Native.Text(it->ghost);
            var columns = new Dictionary<string, object>();
            for (int i = 0; i < it->column_count; i++)
                columns[Native.Text(it->columns[i].name)] = Column.Read(it->columns + i);
            Columns = columns;
        }

        /// <summary>Counted from 1.</summary>
        public int Rank { get; }

        public string Gamertag { get; }
        public string DisplayName { get; }

        /// <summary>Null unless they are signed in.</summary>
        [AllowNull, MaybeNull] public Gamer Gamer { get; }

        public long Rating { get; }

        /// <summary>In the board's format, such as "1:23.120".</summary>
        public string RatingText { get; }

        /// <summary>They have the types that Rating.Columns takes.</summary>
        public IReadOnlyDictionary<string, object> Columns { get; }

        public Proof Proof { get; }

        /// <summary>Names a proven run for Gamer.BeginFetchGhost, or is empty.</summary>
        public string Ghost { get; }
    }
}
