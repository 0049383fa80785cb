using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Playlog.Xna
{
    /// <summary>
    /// Passes the keyboard and the mouse through the Guide, in a filter of SDL's events. What the
    /// Guide takes never reaches the framework.
    /// </summary>
    internal sealed unsafe class SdlInput
    {
        const byte Sdl2FocusGained = 12;
        const byte Sdl2FocusLost = 13;
        const byte LeftButton = 1;
        const byte RightButton = 3;

        readonly Guide guide;
        readonly Sdl sdl;
        readonly IntPtr window;
        readonly Sdl.Filter filter; // SDL calls it, so it must outlive this constructor.
        readonly Sdl.Filter earlierFilter;

        // For each key that the game has seen go down, the event that lets it go.
        readonly Dictionary<ulong, SdlEvent> releases = new Dictionary<ulong, SdlEvent>();

        uint heldButtons;
        uint withheldButtons;
        bool withholdsText;
        bool hasField;
        bool hasStartedText;
        bool wantsQuit;
        playlog_rect caret;

        public SdlInput(Guide guide, Sdl sdl, IntPtr window)
        {
            this.guide = guide;
            this.sdl = sdl;
            this.window = window;
            IntPtr earlier = sdl.GetFilter(out IntPtr user);
            if (earlier != IntPtr.Zero)
                earlierFilter = Marshal.GetDelegateForFunctionPointer<Sdl.Filter>(earlier);
            filter = Filter;
            sdl.SetFilter(Marshal.GetFunctionPointerForDelegate(filter), user);
        }

        /// <summary>The window's own focus, whatever Game.IsActive says.</summary>
        public bool HasFocus { get; set; }

        /// <summary>The Guide's pixels to a unit of the window.</summary>
        public float ScaleX { get; set; } = 1;
        public float ScaleY { get; set; } = 1;

        /// <summary>The mouse's buttons are polled too, which no filter can stop.</summary>
        public bool HidesMouse => withheldButtons != 0 || guide.IsVisible;

        /// <summary>Takes input outside the game's loop. False if the game is to quit.</summary>
        public bool Pump()
        {
            wantsQuit = false;
            sdl.PumpEvents();
            return !wantsQuit;
        }

        /// <summary>Takes from the game a control that was down when the Guide came.</summary>
        public void Release(Input release)
        {
            if (release.Device == Device.Mouse)
                withheldButtons |= heldButtons & 1U << (int)release.Control;
            if (release.Device == Device.Keyboard &&
                releases.TryGetValue(release.Control, out var it))
                sdl.Queue(it);
        }

        /// <summary>Has the system's text input on while the Guide has a field.</summary>
        public void FollowField()
        {
            if (guide.WantsText != hasField)
            {
                hasField = !hasField;
                if (hasField) hasStartedText = !sdl.IsTextInputOn(window);
                if (hasStartedText) sdl.SwitchTextInput(window, hasField);
            }
            Rect? drawn = hasField ? guide.Caret : null;
            if (drawn == null) return;
            var place = new playlog_rect
            {
                x = (int)(drawn.Value.X / ScaleX),
                y = (int)(drawn.Value.Y / ScaleY),
                width = drawn.Value.Width,
                height = (int)(drawn.Value.Height / ScaleY),
            };
            if (place.x != caret.x || place.y != caret.y) sdl.PlaceCandidates(window, place);
            caret = place;
        }

        int Filter(IntPtr user, SdlEvent* it)
        {
            try
            {
                if (!IsGames(it)) return 0;
            }
            catch (Exception error)
            {
                // No exception may cross SDL. Once the client has closed, the game gets everything.
                if (!(error is ObjectDisposedException)) Services.Report(error.ToString());
            }
            // SDL3's filters return a bool.
            return earlierFilter == null ? 1 : (byte)earlierFilter(user, it);
        }

        bool IsGames(SdlEvent* it)
        {
            switch (it->Type)
            {
                case SdlEventType.KeyDown:
                case SdlEventType.KeyUp:
                    return OfferKey(it);
                case SdlEventType.TextInput:
                    // A key that is still held from the Guide goes on typing.
                    return OfferText(InputKind.Text, TextOf(it), 0) && !withholdsText;
                case SdlEventType.TextEditing:
                    return OfferText(InputKind.Composition, TextOf(it),
                        sdl.IsSdl3 ? it->Text3.Caret : it->Caret2);
                case SdlEventType.MouseMotion:
                    return guide.Input(PointerAt(InputKind.Move, it));
                case SdlEventType.MouseDown:
                case SdlEventType.MouseUp:
                    return OfferButton(it);
                case SdlEventType.MouseWheel:
                    return guide.Input(new Input
                    {
                        Kind = InputKind.Scroll,
                        Device = Device.Mouse,
                        Y = sdl.IsSdl3 ? it->Wheel3 : it->Wheel2,
                    });
                default:
                    FollowWindow(it);
                    return true;
            }
        }

        void FollowWindow(SdlEvent* it)
        {
            int ofSdl2 = it->Type == SdlEventType.Sdl2Window ? it->WindowEvent2 : 0;
            if (it->Type == SdlEventType.FocusGained || ofSdl2 == Sdl2FocusGained) HasFocus = true;
            if (it->Type == SdlEventType.FocusLost || ofSdl2 == Sdl2FocusLost) HasFocus = false;
            if (it->Type == SdlEventType.Quit) wantsQuit = true;
        }

        bool OfferKey(SdlEvent* it)
        {
            SdlKey key = sdl.IsSdl3 ? it->Key3 : it->Key2;
            bool isDown = it->Type == SdlEventType.KeyDown;
            bool isGames = guide.Input(new Input
            {
                Kind = isDown ? InputKind.Press : InputKind.Release,
                Key = key.Meaning,
                Control = key.Scancode,
            });
            withholdsText = isDown && !isGames;
            if (isDown && isGames)
                releases[key.Scancode] = sdl.IsSdl3
                    ? new SdlEvent { Type = SdlEventType.KeyUp, Window3 = it->Window3, Key3 = key }
                    : new SdlEvent { Type = SdlEventType.KeyUp, Window2 = it->Window2, Key2 = key };
            if (isDown && key.IsPaste && guide.WantsText)
                OfferText(InputKind.Text, sdl.GetClipboardText(), 0);
            // A framework ignores the release of a key that it has not seen go down.
            return isGames || !isDown;
        }

        bool OfferText(InputKind kind, string text, int place) =>
            guide.Input(new Input { Kind = kind, Text = text, Control = (ulong)place });

        bool OfferButton(SdlEvent* it)
        {
            byte button = sdl.IsSdl3 ? it->Button3 : it->Button2;
            bool isDown = it->Type == SdlEventType.MouseDown;
            Input input = PointerAt(isDown ? InputKind.Press : InputKind.Release, it);
            input.Control = button;
            if (button == LeftButton) input.Key = Key.PointerPrimary;
            if (button == RightButton) input.Key = Key.PointerSecondary;
            bool isGames = guide.Input(input);
            heldButtons = isDown ? heldButtons | 1U << button : heldButtons & ~(1U << button);
            if (!isGames) withheldButtons |= 1U << button;
            withheldButtons &= heldButtons;
            return isGames;
        }

        Input PointerAt(InputKind kind, SdlEvent* it) => new Input
        {
            Kind = kind,
            Device = Device.Mouse,
            X = ScaleX * (sdl.IsSdl3 ? it->X3 : it->X2 + 0.5f),
            Y = ScaleY * (sdl.IsSdl3 ? it->Y3 : it->Y2 + 0.5f),
        };

        string TextOf(SdlEvent* it) => Native.Text(sdl.IsSdl3 ? (byte*)it->Text3.Text : it->Text2);
    }
}
