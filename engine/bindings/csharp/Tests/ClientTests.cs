// The plain layer.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Playlog.Tests
{
    static class ClientTests
    {
        static async Task<string> AwardTwiceAndList(Gamer gamer)
        {
            bool isNew = await gamer.BeginAward("first");
            bool isNewAgain = await gamer.BeginAward("first");
            var all = await gamer.BeginGetAchievements();
            return $"{isNew} {isNewAgain} {all[0].Name} {all[0].IsEarned} {all[1].Progress}";
        }

        [Test]
        static void TasksGoOnInUpdateOnTheGamesThread()
        {
            Given.Catalog();
            using (var client = new Client(Given.Options()))
            {
                Gamer gamer = client.SignIn("Pell");
                gamer.ReportStat("steps", StatKind.Sum, 100L);
                Task<string> story = AwardTwiceAndList(gamer);
                Task<Thread> thread = story.ContinueWith(
                    it => Thread.CurrentThread, TaskContinuationOptions.ExecuteSynchronously);
                client.Flush();
                Check.True(!story.IsCompleted);
                Check.Eventually(client.Update, () => thread.IsCompleted);
                Check.Equal("True False Première True 1", story.Result);
                Check.Equal(Thread.CurrentThread, thread.Result);
            }
        }

        [Test]
        static void FailuresHaveTheirResultAndCause()
        {
            Given.Catalog();
            var client = new Client(Given.Options());
            Gamer gamer = client.SignIn("Pell");
            var refusal = Check.Throws<PlaylogException>(() => gamer.Award("frist"));
            Check.Equal(Result.UnknownAchievement, refusal.Result);
            Check.Contains("frist", refusal.Message);
            Check.Throws<ArgumentException>(() => gamer.Award("first\0and more"));
            Check.Equal(Result.LimitExceeded,
                Check.Throws<PlaylogException>(() => gamer.Award(new string('é', 9000))).Result);

            Task saving = client.BeginSaveBundle("no/such/folder").Task;
            Task awarding = gamer.BeginAward("first").Task;
            client.Dispose();
            Check.True(saving.Exception.InnerException is PlaylogException);
            Check.Equal(TaskStatus.RanToCompletion, awarding.Status);
            Check.Throws<ObjectDisposedException>(() => gamer.Award("first"));
            Check.Equal("Pell", gamer.Gamertag);

            Given.TitleFile("Achievements.json", "[{");
            refusal = Check.Throws<PlaylogException>(() => new Client(Given.Options()));
            Check.Contains("Achievements.json", refusal.Message);
        }

        [Test]
        static void AHandlerRunsOutsideNativeCodeAndMayThrow()
        {
            var heard = new List<string>();
            var client = new Client(Given.Options());
            client.Noticed += notice =>
            {
                Check.True(!Monitor.IsEntered(client.Gate));
                heard.Add($"{notice.Kind}:{notice.Gamer.DisplayName}");
                if (notice.Kind == NoticeKind.SignedIn) throw new FormatException();
            };
            Gamer gamer = client.SignInByName("Zoë 太郎");
            gamer.Award("first");
            Check.List("", heard);
            Check.Throws<FormatException>(client.Update);
            client.Update();
            Check.List("SignedIn:Zoë 太郎 Awarded:Zoë 太郎", heard);

            gamer.ReportStat("steps", StatKind.Sum, 2.5);
            client.Dispose();
            using (client = new Client(Given.Options()))
                Check.Equal(2.5, client.SignInByName("Zoë 太郎").GetRealStat("steps"));
        }

        [Test]
        static void ThreadsShareAClient()
        {
            using (var client = new Client(Given.Options()))
            {
                Gamer gamer = client.SignIn("Pell");
                Task[] threads = Enumerable.Range(0, 3).Select(thread => Task.Run(() =>
                {
                    for (int i = 0; i < 20; i++)
                        Check.True(gamer.BeginAward($"key {thread} {i}").Wait());
                })).ToArray();
                Check.Eventually(client.Update, () => threads.All(it => it.IsCompleted));
                Task.WaitAll(threads);
                Check.Equal(60, gamer.BeginGetAchievements().Wait().Count);
                Check.Equal(0, client.Operations.Count);
                client.Checkpoint(new byte[8]); // It is refused while any operation is open.
            }
        }

        static string PlayWithData(string bundle, long seed)
        {
            Options options = Given.Options();
            options.ReplayFile = bundle;
            using (var client = new Client(options))
            {
                byte[] state = client.Restore();
                if (state == null) client.Checkpoint(state = new[] { (byte)seed });
                var pad = new[] { (byte)(seed + 1) };
                client.Replayable("pad", pad);
                return $"{state[0]} {pad[0]} {client.Replayable("time", seed + 0.5):F0}";
            }
        }

        [Test]
        static void AReplayGetsTheGamesDataBack()
        {
            string played = PlayWithData(null, 7);
            Child.Tool("bundle", "--store", Given.Store, "-o", "run.playlog");
            Check.Equal(played, PlayWithData("run.playlog", 90));
        }

        [Test]
        static void AWaitForADialogRunsModalFrames()
        {
            using (var client = new Client(Given.Options()))
            {
                var box =
                    client.Guide.BeginMessageBox(0, "Quit", "Really?", new[] { "No", "Yes" }, 1);
                Check.Throws<InvalidOperationException>(() => box.Wait());
                int drawn = 0;
                client.Guide.ModalFrame = () =>
                {
                    if (client.Guide.Draw(640, 360).IndexCount > 0 && ++drawn == 3)
                        Given.Strike(client, Key.KeyEnter);
                    return true;
                };
                Check.Equal(1, box.Wait());

                client.Guide.ModalFrame = () => false;
                Check.True(client.Guide.BeginKeyboard(0, "Name").Wait().IsCancelled);
            }
        }
    }
}
