// The dispatcher, gamers, achievements, avatars, and XNA's Begin and End.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.GamerServices;
using Playlog.Xna;
using XnaGamer = Microsoft.Xna.Framework.GamerServices.Gamer;

namespace Playlog.Tests
{
    static class GamerTests
    {
        [Test]
        static void GamersComeAndGoOnlyInTheDispatchersUpdate()
        {
            var heard = new List<string>();
            var all = XnaGamer.SignedInGamers;
            SignedInGamer.SignedIn += (sender, it) => heard.Add($"in:{it.Gamer}:{all.Count}");
            SignedInGamer.SignedOut += (sender, it) =>
                heard.Add($"out:{it.Gamer}:{all.Count}:{it.Gamer.IsDisposed}");
            GamerServicesDispatcher.Update();
            Given.Dispatcher();
            Check.Throws<InvalidOperationException>(() => Given.Dispatcher());

            Services.Client.SignIn("Ivo", 2);
            Services.Client.SignIn("Pell", 0).Award("first");
            Check.Equal(0, all.Count);
            GamerServicesDispatcher.Update();
            Check.List("in:Ivo:1 in:Pell:2", heard);
            Check.List("Pell Ivo", all);
            Check.True(all[PlayerIndex.Two] == null && all[PlayerIndex.Three] == all[1]);

            heard.Clear();
            SignedInGamer.SignedIn += (sender, it) => heard.Add($"late:{it.Gamer}");
            SignedInGamer pell = all[0];
            pell.Plain.SignOut();
            Given.UpdateUntil(() => pell.IsDisposed);
            Check.List("late:Pell late:Ivo out:Pell:1:True", heard);
            Check.Throws<ObjectDisposedException>(() => pell.AwardAchievement("first"));
            Check.Throws<ObjectDisposedException>(() => pell.GetProfile());
            Check.Throws<ObjectDisposedException>(() => pell.IsFriend(null));
            Given.CloseAndReplay();
        }

        [Test]
        static void ALocalProfileIsNotOnline()
        {
            Directory.CreateDirectory(Given.Store);
            File.WriteAllText(Given.Store + "/profiles.json", ("{'version':1,'profiles':[" +
                "{'gamertag':'Pell','gameDefaults':{'gameDifficulty':'Hard','invertYAxis':true," +
                "'primaryColor':'#102030'}}]}").Replace('\'', '"'));
            SignedInGamer pell = Given.Player();
            Check.True(!pell.IsSignedInToLive && !pell.IsGuest);
            Check.True(!pell.Privileges.AllowOnlineSessions && pell.Privileges.AllowTradeContent);
            Check.Equal(GamerPrivilegeSetting.Everyone, pell.Privileges.AllowCommunication);
            Check.Equal(GameDifficulty.Hard, pell.GameDefaults.GameDifficulty);
            Check.True(pell.GameDefaults.InvertYAxis && !pell.GameDefaults.AutoAim);
            Check.Equal(new Color(16, 32, 48), pell.GameDefaults.PrimaryColor);
            Check.Equal(null, pell.GameDefaults.SecondaryColor);

            pell.Presence.PresenceValue = 3;
            pell.Presence.PresenceMode = GamerPresenceMode.Level;
            Check.Equal("Level 3", $"{pell.Presence.PresenceMode} {pell.Presence.PresenceValue}");
            Check.Throws<GamerPrivilegeException>(() => pell.GetFriends());
            Check.Throws<GamerPrivilegeException>(() => pell.IsFriend(null));
            Check.Throws<NotSupportedException>(() => XnaGamer.GetFromGamertag("Ivo"));
            Check.Throws<NotSupportedException>(() => XnaGamer.GetPartnerToken("audience"));
        }

        [Test]
        static void ThePortingSwitchSaysThatItIs()
        {
            Given.TitleFile("Porting.json", "{'signedInToLive':true}");
            SignedInGamer pell = Given.Player();
            Check.True(pell.IsSignedInToLive && pell.Privileges.AllowOnlineSessions);
            Check.Equal(0, pell.GetFriends().Count);
            Check.Throws<ArgumentNullException>(() => pell.IsFriend(null));
            Microsoft.Xna.Framework.GamerServices.Guide.ShowComposeMessage(0, "Hello", null);
            Check.True(Services.Client.Guide.IsVisible);
            pell.AwardAchievement("first");
            Given.CloseAndReplay();
            Check.Contains("'key':'first','earned':true", Given.Stored("achievements", "Pell")
                .Replace("'name':'first',", ""));
        }

        [Test]
        static void AchievementsAndTheProfile()
        {
            Given.Catalog();
            SignedInGamer pell = Given.Player();
            DateTime before = DateTime.Now.AddSeconds(-1);
            pell.AwardAchievement("first");
            pell.AwardAchievement("first");
            Check.Throws<GamerServicesNotAvailableException>(() => pell.AwardAchievement("First"));

            AchievementCollection all = pell.GetAchievements();
            Check.List("first:True:10 far:False:5",
                all.Select(it => $"{it.Key}:{it.IsEarned}:{it.GamerScore}"));
            Check.True(all["first"].EarnedDateTime > before && !all[0].EarnedOnline);
            Check.Equal(DateTimeKind.Local, all[0].EarnedDateTime.Kind);
            Check.Equal(0, all["far"].EarnedDateTime.Ticks);
            Check.Throws<KeyNotFoundException>(() => all["near"].GetPicture());
            Check.Throws<ArgumentOutOfRangeException>(() => all[2].GetPicture());
            Check.Throws<GamerServicesNotAvailableException>(() => all[0].GetPicture());
            Check.Throws<NotSupportedException>(() => ((IList<Microsoft.Xna.Framework.GamerServices
                .Achievement>)all).Clear());

            GamerProfile profile = pell.GetProfile();
            Check.Equal("10 1", $"{profile.GamerScore} {profile.TotalAchievements}");
            Check.Equal("PNG", new string(new BinaryReader(profile.GetGamerPicture()).ReadBytes(4)
                .Skip(1).Select(it => (char)it).ToArray()));
        }

        [Test]
        static void EndChecksItsResultAndWorksInsideTheCallback()
        {
            SignedInGamer pell = Given.Player();
            var heard = new List<object>();
            IAsyncResult award = pell.BeginAwardAchievement("first", awarded =>
            {
                pell.EndAwardAchievement(awarded);
                heard.Add(awarded.AsyncState);
                pell.BeginGetAchievements(
                    read => heard.Add(pell.EndGetAchievements(read).Count), null);
            }, "state");
            Check.Throws<ArgumentNullException>(() => pell.EndAwardAchievement(null));
            Check.Throws<ArgumentException>(() => pell.EndGetProfile(award));
            Services.Client.Flush();
            Check.List("", heard);
            Given.UpdateUntil(() => heard.Count == 2);
            Check.List("state 1", heard);
            Check.Throws<InvalidOperationException>(() => pell.EndAwardAchievement(award));

            pell.BeginGetAchievements(null, null);
            Check.Throws<InvalidOperationException>(() => pell.BeginGetAchievements(null, null));
            Given.CloseAndReplay();
        }

        [Test]
        static void PollingAndWaitHandlesNeedNoUpdate()
        {
            SignedInGamer pell = Given.Player();
            IAsyncResult polled = pell.BeginAwardAchievement("first", null, null);
            Check.Eventually(() => { }, () => polled.IsCompleted);
            Check.True(pell.BeginAwardAchievement("second", null, null).AsyncWaitHandle.WaitOne());
            WaitHandle handle = pell.BeginAwardAchievement("third", null, null).AsyncWaitHandle;
            Check.True(handle.WaitOne(TimeSpan.FromMinutes(1)));
            GamerServicesDispatcher.Update();
            Check.Equal(0, WaitHandle.WaitAny(new[] { handle }, 0));
            Check.Equal(3, pell.GetAchievements().Count);
            Given.CloseAndReplay();
        }

        [Test]
        static void AvatarsCanBeDescribedButNotDrawn()
        {
            AvatarDescription made = AvatarDescription.CreateRandom(AvatarBodyType.Male);
            var sent = new AvatarDescription(made.Description);
            Check.True(sent.IsValid && sent.BodyType == AvatarBodyType.Male);
            Check.True(sent.Height == made.Height && sent.Height > 1.6f && sent.Height < 2);
            Check.True(!new AvatarDescription(new byte[1021]).IsValid);
            Check.Throws<ArgumentException>(() => new AvatarDescription(new byte[10]));

            SignedInGamer pell = Given.Player();
            AvatarDescription own = AvatarDescription.EndGetFromGamer(
                AvatarDescription.BeginGetFromGamer(pell, null, null));
            own.Changed += (sender, unused) => Check.True(false, "it has not changed");
            GamerServicesDispatcher.Update();
            Check.True(!own.IsValid);

            var renderer = new AvatarRenderer(made);
            var animation = new AvatarAnimation(AvatarAnimationPreset.Wave);
            animation.Update(TimeSpan.FromSeconds(1), true);
            renderer.Draw(animation);
            Check.Equal(AvatarRendererState.Unavailable, renderer.State);
            Check.Equal(AvatarRenderer.BoneCount, renderer.ParentBones.Count);
            Check.Equal(AvatarRenderer.BoneCount - 1, (int)AvatarBone.FingerThumb3Right);
            Check.Equal(AvatarBone.Neck, (AvatarBone)renderer.ParentBones[(int)AvatarBone.Head]);
            Check.Throws<InvalidOperationException>(
                () => renderer.Draw(renderer.BindPose, animation.Expression));
        }

        [Test]
        static void EnumsHaveThePlainLayersNumbers()
        {
            Type[] pairs =
            {
                typeof(GamerPresenceMode), typeof(PresenceMode),
                typeof(Microsoft.Xna.Framework.GamerServices.GamerZone), typeof(GamerZone),
                typeof(GamerPrivilegeSetting), typeof(PrivilegeSetting),
                typeof(GameDifficulty), typeof(Difficulty),
                typeof(ControllerSensitivity), typeof(Sensitivity),
                typeof(RacingCameraAngle), typeof(Camera),
                typeof(LeaderboardOutcome), typeof(Outcome),
                typeof(MessageBoxIcon), typeof(Icon),
                typeof(NotificationPosition), typeof(ToastPosition),
            };
            for (int i = 0; i < pairs.Length; i += 2)
                Check.List(string.Join(" ", Enum.GetNames(pairs[i])), Enum.GetNames(pairs[i + 1]));
        }
    }
}
