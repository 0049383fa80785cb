using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Microsoft.Xna.Framework.GamerServices;
using Playlog.Xna;

namespace Playlog.Tests
{
    static class LeaderboardTests
    {
        static readonly LeaderboardIdentity scores =
            LeaderboardIdentity.Create(LeaderboardKey.BestScoreLifeTime);

        static readonly LeaderboardIdentity own = new LeaderboardIdentity { Key = "own" };

        static LeaderboardEntry First(LeaderboardIdentity board) =>
            LeaderboardReader.Read(board, 0, 1).Entries[0];

        static IEnumerable<string> Rows(LeaderboardReader reader) =>
            reader.Entries.Select(it => $"{it.Gamer}:{it.Rating}");

        [Test]
        static void ColumnsThatAreSetAfterTheRatingGoWithIt()
        {
            SignedInGamer pell = Given.Player();
            LeaderboardEntry entry = pell.LeaderboardWriter.GetLeaderboard(scores);
            var day = new DateTime(2031, 5, 17);
            entry.Rating = long.MaxValue;
            entry.Columns.SetValue("int", -7);
            entry.Columns.SetValue("long", 1L << 40);
            entry.Columns.SetValue("float", 0.1f);
            entry.Columns.SetValue("double", 0.1);
            entry.Columns.SetValue("Text", "Zoë");
            entry.Columns.SetValue("empty", "");
            entry.Columns.SetValue("day", day);
            entry.Columns.SetValue("span", TimeSpan.FromTicks(-5));
            entry.Columns.SetValue("won", LeaderboardOutcome.Tie);
            using (var writer = new BinaryWriter(entry.Columns.GetValueStream("ghost")))
                writer.Write(0x00C0FFEE);
            Check.Throws<ArgumentException>(() => entry.Columns["odd"] = 1m);
            GamerServicesDispatcher.Update();
            Services.Client.Flush();
            Check.Contains(
                "'Text':{'type':'string','value':'Zoë'}", Given.Stored("board", scores.Key));

            LeaderboardEntry row = First(scores);
            PropertyDictionary read = row.Columns;
            Check.True(row.Gamer == pell && row.Rating == long.MaxValue);
            Check.List(
                "Text day double empty float ghost int long span won", read.Select(it => it.Key));
            Check.True(read.GetValueInt32("int") == -7 && read.GetValueInt64("long") == 1L << 40);
            Check.True(read.GetValueSingle("float") == 0.1f &&
                read.GetValueDouble("double") == 0.1);
            Check.True(read.GetValueDateTime("day") == day && read.GetValueString("empty") == "");
            Check.Equal(-5, read.GetValueTimeSpan("span").Ticks);
            Check.Equal(LeaderboardOutcome.Tie, read.GetValueOutcome("won"));
            Check.Equal(0x00C0FFEE, new BinaryReader(read.GetValueStream("ghost")).ReadInt32());
            Check.Throws<KeyNotFoundException>(() => read.GetValueInt32("Int"));
            Check.Throws<InvalidCastException>(() => read.GetValueInt64("int"));
            Given.CloseAndReplay();
        }

        [Test]
        static void AnUpdateDoesNotComeBetweenAnotherThreadsRatingAndItsColumns()
        {
            LeaderboardEntry entry = Given.Player().LeaderboardWriter.GetLeaderboard(scores);
            var writer = new Thread(() => entry.Rating = 5);
            writer.Start();
            writer.Join();
            GamerServicesDispatcher.Update();
            entry.Columns.SetValue("lap", 2);
            GamerServicesDispatcher.Update();
            Services.Client.Flush();
            Check.Contains("'lap'", Given.Stored("board", scores.Key));
        }

        [Test]
        static void TheStandardKeysKeepTheBest()
        {
            SignedInGamer pell = Given.Player();
            var boards = Enum.GetValues(typeof(LeaderboardKey)).Cast<LeaderboardKey>()
                .Select(key => LeaderboardIdentity.Create(key, 3)).Append(own).ToList();
            foreach (long rating in new[] { 50, 90, 70 })
            {
                foreach (var board in boards)
                    pell.LeaderboardWriter.GetLeaderboard(board).Rating = rating;
                GamerServicesDispatcher.Update();
            }
            Check.List("90 90 50 50 70", boards.Select(board => First(board).Rating));
        }

        [Test]
        static void ALateColumnIsSavedButNeverAddsARatingTwice()
        {
            Given.TitleFile("Leaderboards.json", "[{'key':'total','keep':'sum'}]");
            var total = new LeaderboardIdentity { Key = "total" };
            var times = LeaderboardIdentity.Create(LeaderboardKey.BestTimeLifeTime);
            LeaderboardWriter writer = Given.Player().LeaderboardWriter;
            writer.GetLeaderboard(own).Rating = writer.GetLeaderboard(total).Rating = 5;
            GamerServicesDispatcher.Update();
            foreach (var board in new[] { own, total, times })
                writer.GetLeaderboard(board).Columns.SetValue("late", 1);
            Check.Equal(1, First(own).Columns.GetValueInt32("late"));
            Check.Equal(5, First(total).Rating);
            Check.Equal(0, LeaderboardReader.Read(times, 0, 1).TotalLeaderboardSize);
        }

        [Test]
        static void AnEntryStartsFromTheSavedRow()
        {
            using (var client = new Client(Given.Options()))
                client.SignIn("Pell").BeginRate(
                    new Rating("own", 40)
                        { Columns = { ["car"] = "red", ["ghost"] = new byte[9] } });
            LeaderboardEntry entry = Given.Player().LeaderboardWriter.GetLeaderboard(own);
            entry.Rating += 2;
            Stream ghost = entry.Columns.GetValueStream("ghost");
            ghost.WriteByte(1);
            Check.Throws<ArgumentException>(() => ghost.Write(new byte[256], 0, 256));
            LeaderboardEntry row = First(own);
            Check.Equal("42 red 1",
                $"{row.Rating} {row.Columns["car"]} {row.Columns.GetValueStream("ghost").Length}");
        }

        [Test]
        static void AReaderPages()
        {
            using (var client = new Client(Given.Options()))
            {
                for (int i = 0; i < 10; i++)
                {
                    Gamer gamer = client.SignIn("G" + i);
                    gamer.BeginRate(new Rating("own", 100 - i));
                    gamer.SignOut();
                }
            }
            SignedInGamer last = Given.Player("G9");
            LeaderboardReader reader = LeaderboardReader.Read(own, last, 4);
            Check.List("G7:93 G8:92 G9:91", Rows(reader));
            Check.True(reader.TotalLeaderboardSize == 10 && reader.CanPageUp &&
                !reader.CanPageDown);
            Check.Throws<InvalidOperationException>(reader.PageDown);
            IAsyncResult turn = reader.BeginPageUp(null, null);
            Check.Throws<InvalidOperationException>(reader.PageUp);
            reader.EndPageUp(turn);
            Check.Equal(3, reader.PageStart);
            reader.PageUp();
            Check.True(reader.PageStart == 0 && !reader.CanPageUp);

            var stranger = reader.Entries[1].Gamer;
            Check.True(stranger.GetProfile().GetGamerPicture().Length > 100);
            Check.List(
                "G1:99 G9:91", Rows(LeaderboardReader.Read(own, new[] { last, stranger },
                    last, 5)));
            Check.Throws<ArgumentOutOfRangeException>(() => LeaderboardReader.Read(own, -1, 5));
            Check.Throws<ArgumentOutOfRangeException>(() => LeaderboardReader.Read(own, 0, 0));
            Check.Throws<ArgumentNullException>(() => LeaderboardReader.Read(own, null, 5));
            Check.Throws<ArgumentException>(
                () => LeaderboardReader.Read(new LeaderboardIdentity(), 0, 5));
            reader.Dispose();
            Check.Throws<ObjectDisposedException>(reader.PageDown);
            Given.CloseAndReplay();
        }
    }
}
