// The parts of a SignedInGamer. Each reads the present value.
using GameSwitches = Playlog.GameSwitches;

namespace Microsoft.Xna.Framework.GamerServices
{
    public sealed class GamerPresence
    {
        readonly Playlog.Gamer gamer;

        internal GamerPresence(Playlog.Gamer gamer)
        {
            this.gamer = gamer;
        }

        public GamerPresenceMode PresenceMode
        {
            get { return (GamerPresenceMode)gamer.PresenceMode; }
            set { gamer.SetPresence((Playlog.PresenceMode)value, PresenceValue); }
        }

        public int PresenceValue
        {
            get { return gamer.PresenceValue; }
            set { gamer.SetPresence(gamer.PresenceMode, value); }
        }
    }

    public sealed class GamerPrivileges
    {
        readonly Playlog.Gamer gamer;

        internal GamerPrivileges(Playlog.Gamer gamer)
        {
            this.gamer = gamer;
        }

        public GamerPrivilegeSetting AllowCommunication =>
            (GamerPrivilegeSetting)gamer.Privileges.Communication;

        public GamerPrivilegeSetting AllowProfileViewing =>
            (GamerPrivilegeSetting)gamer.Privileges.ProfileViewing;

        public GamerPrivilegeSetting AllowUserCreatedContent =>
            (GamerPrivilegeSetting)gamer.Privileges.UserCreatedContent;

        public bool AllowOnlineSessions => gamer.Privileges.OnlineSessions;
        public bool AllowPurchaseContent => gamer.Privileges.PurchaseContent;
        public bool AllowTradeContent => gamer.Privileges.TradeContent;
        public bool AllowPremiumContent => gamer.Privileges.PremiumContent;
    }

    public sealed class GameDefaults
    {
        readonly Playlog.Gamer gamer;

        internal GameDefaults(Playlog.Gamer gamer)
        {
            this.gamer = gamer;
        }

        public GameDifficulty GameDifficulty => (GameDifficulty)gamer.Defaults.Difficulty;

        public ControllerSensitivity ControllerSensitivity =>
            (ControllerSensitivity)gamer.Defaults.Sensitivity;

        public RacingCameraAngle RacingCameraAngle => (RacingCameraAngle)gamer.Defaults.Camera;
        public Color? PrimaryColor => ColorOf(gamer.Defaults.PrimaryColor);
        public Color? SecondaryColor => ColorOf(gamer.Defaults.SecondaryColor);
        public bool AutoAim => Has(GameSwitches.AutoAim);
        public bool AutoCenter => Has(GameSwitches.AutoCenter);
        public bool MoveWithRightThumbStick => Has(GameSwitches.MoveWithRightThumbStick);
        public bool InvertYAxis => Has(GameSwitches.InvertYAxis);
        public bool ManualTransmission => Has(GameSwitches.ManualTransmission);
        public bool AccelerateWithButtons => Has(GameSwitches.AccelerateWithButtons);
        public bool BrakeWithButtons => Has(GameSwitches.BrakeWithButtons);

        static Color? ColorOf(uint argb)
        {
            if (argb == 0) return null;
            return new Color((int)argb >> 16 & 0xFF, (int)argb >> 8 & 0xFF, (int)argb & 0xFF);
        }

        bool Has(GameSwitches bit) => (gamer.Defaults.Switches & bit) != 0;
    }
}
