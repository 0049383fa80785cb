// How a game's process ends. No game closes by itself.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using Microsoft.Xna.Framework.GamerServices;
using Playlog.Xna;

namespace Playlog.Tests
{
    static class ExitTests
    {
        static void RateAndReturn()
        {
            var board = LeaderboardIdentity.Create(LeaderboardKey.BestScoreLifeTime);
            LeaderboardEntry entry = Given.Player().LeaderboardWriter.GetLeaderboard(board);
            entry.Rating = 900;
            entry.Columns.SetValue("lap", 2);
        }

        static void RateAndExitInAHandler()
        {
            RateAndReturn();
            SignedInGamer.SignedOut += (sender, it) => Environment.Exit(0);
            Given.Player("Ivo").Plain.SignOut();
            Given.UpdateUntil(() => false);
        }

        static void Fall() => throw new FormatException("into the pit");

        static void RateAndThrow()
        {
            RateAndReturn();
            Fall();
        }

        static void RateAndThrowOnAThread()
        {
            RateAndReturn();
            new Thread(Fall).Start();
            Thread.Sleep(Timeout.Infinite);
        }

        static void CheckEnding(Action game, string status)
        {
            Child child = Child.Run(Child.Calling(game));
            Check.Equal(status == "crashed", child.Status != 0);
            Check.Contains($"'status':'{status}'", Given.Stored("sessions"));
            Check.Contains("'rating':900", Given.Stored("board", "BestScoreLifeTime"));
            Check.Contains("'lap'", Given.Stored("board", "BestScoreLifeTime"));
            if (status != "crashed") return;
            string crash = Given.Stored("log", "--type", "crash");
            Check.Contains("FormatException:intothepit", crash);
            Check.Contains("ExitTests.", crash);
        }

        [Test]
        static void ReturningFromMainCloses() => CheckEnding(RateAndReturn, "ended");

        [Test]
        static void ExitingCloses() => CheckEnding(RateAndExitInAHandler, "ended");

        [Test]
        static void AnUnhandledExceptionIsACrash() => CheckEnding(RateAndThrow, "crashed");

        [Test]
        static void SoIsOneOnAnotherThread() => CheckEnding(RateAndThrowOnAThread, "crashed");

        static ProcessStartInfo Darts(params string[] arguments)
        {
            string game = Directory.GetFiles(AppContext.BaseDirectory, "Darts.*")
                .Single(it => it.EndsWith(".exe") || it.EndsWith(".dll"));
            return Child.Managed(arguments.Prepend(game).ToArray());
        }

        [Test]
        static void TheExamplePlaysAndItsCrashReplays()
        {
            Child.OutputOf(Darts("Ivo"), "1 0 0");
            string board = Child.OutputOf(Darts(), "20 20 20");
            Check.Contains("1. Wren ", board);
            Check.Contains("+0+0)", board);
            Check.Contains("On the oche", Child.Tool("achievements", "Wren", "--app", "Darts"));

            Child crashed = Child.Run(Darts(), "0 0 21");
            Check.Contains("DivideByZeroException", crashed.Errors);
            Check.Contains(
                "Darts.Rate", Child.Tool("log", "--app", "Darts", "--type", "crash", "--json"));
            Child.Tool("bundle", "--app", "Darts", "-o", "bug.playlog");
            Directory.Delete(".local", true);

            ProcessStartInfo replay = Darts();
            replay.Environment["PLAYLOG_REPLAY"] = "bug.playlog";
            Child again = Child.Run(replay, "20 20 20");
            Check.Equal(crashed.Output, again.Output);
            Check.Contains("DivideByZeroException", again.Errors);
            Check.Contains("no difference", again.Errors);
        }
    }
}
