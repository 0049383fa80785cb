// What the tests of NetworkSession share.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using Microsoft.Xna.Framework.GamerServices;
using Microsoft.Xna.Framework.Net;

namespace Playlog.Tests
{
    /// <summary>Logs a session's events, as "joined:Pell started".</summary>
    sealed class SessionLog
    {
        readonly List<string> lines = new List<string>();

        public SessionLog(NetworkSession session)
        {
            session.GamerJoined += (sender, it) => lines.Add($"joined:{it.Gamer}");
            session.GamerLeft += (sender, it) => lines.Add($"left:{it.Gamer}");
            session.HostChanged += (sender, it) => lines.Add($"host:{it.OldHost}>{it.NewHost}");
            session.GameStarted += (sender, it) => lines.Add("started");
            session.GameEnded += (sender, it) => lines.Add("ended");
            session.SessionEnded += (sender, it) => lines.Add($"over:{it.EndReason}");
            session.WriteUnarbitratedLeaderboard += Writing("write");
            session.WriteArbitratedLeaderboard += Writing("arbitrate");
            session.WriteTrueSkill += Writing("skill");
        }

        public bool Has(string line) => lines.Contains(line);

        /// <summary>Checks all that was logged since the last call.</summary>
        public void Expect(string expected)
        {
            Check.List(expected, lines);
            lines.Clear();
        }

        EventHandler<WriteLeaderboardsEventArgs> Writing(string what) =>
            (sender, it) => lines.Add($"{what}:{it.Gamer}{(it.IsLeaving ? ":leaving" : "")}");
    }

    /// <summary>Another machine: the plain layer, updated by a thread of its own.</summary>
    sealed class Rival
    {
        public Rival(Options options)
        {
            options.StoreDirectory = "rival";
            options.Flags |= OpenFlags.NoAutoSignIn; // It shares this user's remembered accounts.
            Client = new Client(options);
            new Thread(Run) { IsBackground = true }.Start();
        }

        public Client Client { get; }
        public Gamer Gamer { get; set; }
        public Matches Matches => Client.Matches;

        public void Join(MatchKind kind)
        {
            IReadOnlyList<Listing> found = Array.Empty<Listing>();
            Check.Eventually(
                () => found = Matches.BeginFind(new MatchOptions(kind)).Wait(), () => found.Any());
            Matches.BeginJoin(found[0].Id).Wait();
        }

        public void Send(params byte[] data) =>
            Matches.Send(Gamer, Matches.AllMembers, Delivery.Reliable, data, 0, data.Length);

        void Run()
        {
            for (; ; Thread.Sleep(2))
            {
                lock (Client.Gate)
                {
                    if (Client.IsDisposed) return;
                    Client.Update();
                }
            }
        }
    }

    static class Sessions
    {
        static readonly LeaderboardIdentity points = new LeaderboardIdentity { Key = "points" };

        public static void UpdateUntil(this NetworkSession session, Func<bool> condition) =>
            Check.Eventually(session.Update, condition);

        public static LeaderboardEntry Points(this NetworkGamer gamer) =>
            gamer.LeaderboardWriter.GetLeaderboard(points);

        /// <summary>The board's rows, as "Pell=70".</summary>
        public static string Board()
        {
            using (var reader = LeaderboardReader.Read(points, 0, 9))
                return string.Join(" ", reader.Entries.Select(it => $"{it.Gamer}={it.Rating}"));
        }

        /// <summary>Runs a method with SystemLink on, where the only network is loopback.</summary>
        public static void InNetworkNamespace(Action method)
        {
            ProcessStartInfo start = Child.Calling(method);
            File.WriteAllText("isolate", "ip link set lo up && exec \"$@\"");
            start.Arguments = $"-rn sh isolate \"{start.FileName}\" {start.Arguments}";
            start.FileName = "unshare";
            start.Environment.Remove("PLAYLOG_LAN");
            Child.OutputOf(start);
        }
    }
}
