using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.GamerServices;
using Playlog.Xna;
using XnaGamer = Microsoft.Xna.Framework.GamerServices.Gamer;
using XnaGuide = Microsoft.Xna.Framework.GamerServices.Guide;

namespace Playlog.Tests
{
    static class GuideTests
    {
        static IAsyncResult BeginBox(AsyncCallback callback, int focus, params string[] buttons) =>
            XnaGuide.BeginShowMessageBox("Title", "Text", buttons, focus, 0, callback, null);

        [Test]
        static void DialogsAnswerOnceTheGuideIsDown()
        {
            var heard = new List<string>();
            Given.Dispatcher();
            BeginBox(box =>
            {
                heard.Add($"{XnaGuide.IsVisible}:{XnaGuide.EndShowMessageBox(box)}");
                XnaGuide.BeginShowKeyboardInput(PlayerIndex.One, "Name", "", "Zo",
                    typed => heard.Add(XnaGuide.EndShowKeyboardInput(typed)), null);
            }, 0, "No", "Yes");
            Check.Contains("Guide.IsVisible", Check.Throws<GuideAlreadyVisibleException>(
                () => XnaGuide.ShowSignIn(1, false)).Message);
            Given.Strike(Key.KeyDown);
            Given.Strike(Key.KeyEnter);
            Services.Client.Guide.Input(new Input { Kind = InputKind.Text, Text = "ë" });
            Given.Strike(Key.KeyEnter);
            Check.List("False:1 Zoë", heard);

            IAsyncResult cancelled = XnaGuide.BeginShowKeyboardInput(0, "", "", "x", null, null);
            Given.Strike(Key.KeyEscape);
            Check.Equal(null, XnaGuide.EndShowKeyboardInput(cancelled));

            IAsyncResult open = BeginBox(null, 0, "OK");
            Task<int?> onAnotherThread = Task.Run(() => XnaGuide.EndShowMessageBox(open));
            Given.Strike(Key.KeyEscape);
            Check.Equal(null, onAnotherThread.Result);
            Given.CloseAndReplay();
        }

        [Test]
        static void ASpinOnIsVisibleEnds()
        {
            Given.Player();
            Services.Client.Guide.ModalFrame = () =>
            {
                Given.Strike(Services.Client, Key.KeyEnter);
                return true;
            };
            IAsyncResult box = BeginBox(null, 1, "No", "Yes");
            while (XnaGuide.IsVisible) { }
            Check.Equal(1, XnaGuide.EndShowMessageBox(box));
            Given.CloseAndReplay();
        }

        [Test]
        static void CallsAreRefusedAsInXna()
        {
            Check.Throws<InvalidOperationException>(() => Check.True(XnaGuide.IsVisible));
            SignedInGamer pell = Given.Player();
            Check.Throws<ArgumentException>(() => BeginBox(null, 0));
            Check.Throws<ArgumentException>(() => BeginBox(null, 0, "1", "2", "3", "4"));
            Check.Throws<ArgumentException>(() => BeginBox(null, 0, "1", null));
            Check.Throws<ArgumentException>(() => BeginBox(null, 0, new string('x', 256)));
            Check.Throws<ArgumentOutOfRangeException>(() => BeginBox(null, 1, "OK"));
            Check.Throws<ArgumentException>(() => XnaGuide.ShowSignIn(3, false));
            Check.Throws<ArgumentOutOfRangeException>(() => XnaGuide.ShowFriends((PlayerIndex)4));
            Check.Throws<GamerServicesNotAvailableException>(() => XnaGuide.ShowFriends(0));
            Check.Throws<GamerServicesNotAvailableException>(() => XnaGuide.ShowGamerCard(0, pell));
            Check.Throws<ArgumentNullException>(() => XnaGuide.ShowGamerCard(0, null));
            Check.Throws<ArgumentException>(() => XnaGuide.ShowGameInvite(0, new XnaGamer[1]));
            Check.Throws<GamerPrivilegeException>(() => XnaGuide.ShowMarketplace(0));
            Check.Throws<NotSupportedException>(() => XnaGuide.ShowGameInvite("session"));

            XnaGuide.NotificationPosition = NotificationPosition.TopRight;
            Check.Equal(NotificationPosition.TopRight, XnaGuide.NotificationPosition);
            XnaGuide.ShowSignIn(1, true);
            Check.True(XnaGuide.IsVisible);
            Given.Strike(Key.KeyEnter);
            Check.True(!XnaGuide.IsVisible);
        }

        [Test]
        static void TrialModeChangesAtTheNextUpdate()
        {
            Given.TitleFile("Porting.json", "{'signedInToLive':true}");
            Check.True(XnaGuide.IsTrialMode);
            SignedInGamer pell = Given.Player();
            XnaGuide.SimulateTrialMode = true;
            Check.True(!XnaGuide.IsTrialMode);
            GamerServicesDispatcher.Update();
            Check.True(XnaGuide.IsTrialMode && !pell.Privileges.AllowOnlineSessions);

            XnaGuide.ShowMarketplace(0);
            Given.Strike(Key.KeyRight);
            Given.Strike(Key.KeyEnter);
            GamerServicesDispatcher.Update();
            Check.True(!XnaGuide.IsTrialMode && !XnaGuide.SimulateTrialMode);
            Given.CloseAndReplay();
        }
    }
}
