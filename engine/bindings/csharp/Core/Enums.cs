// The C headers say what each value means. NoticeKind.SignedIn is PLAYLOG_NOTICE_SIGNED_IN there.
using System;

namespace Playlog
{
    [NativeEnum("PLAYLOG_")]
    public enum Result
    {
        Ok, InvalidArgument, OutOfRange, InvalidOperation, NotFound, LimitExceeded, QueueFull,
        NoMemory, InvalidGamertag = 10, SignedOut, AlreadySignedIn, PlayerTaken, UnknownAchievement,
        Overflow, NoPrivilege, NotAvailable, NotSupported, GuideVisible, Storage = 30, Damaged,
        NewerFormat, InvalidTitle, MalformedMessage = 40, ConfigurationNotFound,
        InvalidConfiguration, SecureTransportRequired, ServiceTransportUnavailable,
        BrowserServiceTransportUnavailable,
        ReplayEnded = 50, ReplayDiffers, Network = 60, AuthenticationFailed, UpdateRequired,
        RateLimited, MatchFull, MatchNotJoinable, RemovedByHost, NameUnavailable
    }

    [NativeEnum("PLAYLOG_COLUMN_")]
    public enum ColumnType
    {
        Int32, Int64, Single, Double, String, DateTime, TimeSpan, Outcome, Stream
    }

    [NativeEnum("PLAYLOG_OUTCOME_")]
    public enum Outcome
    {
        None, Win, Loss, Tie
    }

    [NativeEnum("PLAYLOG_STAT_")]
    public enum StatKind
    {
        Sum, Max, Min, Latest, Average
    }

    [NativeEnum("PLAYLOG_SOURCE_")]
    public enum AwardSource
    {
        Game, Rule, Import, Operator
    }

    [NativeEnum("PLAYLOG_REASON_")]
    public enum SignOutReason
    {
        None, Player, Banned, NewPassword, Outdated, Revoked, Erased, Expired, Unknown
    }

    [NativeEnum("PLAYLOG_CONDUCT_")]
    public enum Conduct
    {
        Cheating, Abuse, Name, Other
    }

    [NativeEnum("PLAYLOG_METHOD_")]
    public enum SignInMethod
    {
        Login, SignUp, LinkCode, RecoveryCode
    }

    [NativeEnum("PLAYLOG_REPORT_")]
    public enum ReportState
    {
        None, Failed, Saved, Queued, Sent
    }

    [NativeEnum("PLAYLOG_DIFFICULTY_")]
    public enum Difficulty
    {
        Easy, Normal, Hard
    }

    [NativeEnum("PLAYLOG_SENSITIVITY_")]
    public enum Sensitivity
    {
        Low, Medium, High
    }

    [NativeEnum("PLAYLOG_CAMERA_")]
    public enum Camera
    {
        Back, Front, Inside
    }

    [Flags, NativeEnum("PLAYLOG_")]
    public enum GameSwitches
    {
        None = 0,
        AutoAim = 1 << 0,
        AutoCenter = 1 << 1,
        MoveWithRightThumbStick = 1 << 2,
        InvertYAxis = 1 << 3,
        ManualTransmission = 1 << 4,
        AccelerateWithButtons = 1 << 5,
        BrakeWithButtons = 1 << 6
    }

    [NativeEnum("PLAYLOG_PAGE_")]
    public enum GuidePage
    {
        Home, Achievements, Leaderboards, GameContent, Settings, Marketplace, Friends, Messages,
        Party, PartyMatches, RecentPlayers, Voice, Account
    }

    [Flags, NativeEnum("PLAYLOG_")]
    public enum OpenFlags
    {
        None = 0,
        NoAutoSignIn = 1 << 0,
        RecordedTitle = 1 << 1,
        NoSnapshots = 1 << 2,
        PlayOnUnsaved = 1 << 3,
        NoReplayVariable = 1 << 4,
        NoCrashNotice = 1 << 5,
        LocalProfiles = 1 << 6,
        XnaPort = 1 << 7
    }

    [NativeEnum("PLAYLOG_NOTICE_")]
    public enum NoticeKind
    {
        SignedIn, SignedOut, Awarded, Problem, Social, Connection, MemberJoined, MemberLeft,
        HostChanged, GameStarted, GameEnded, MatchEnded, WriteUnarbitrated, WriteArbitrated,
        WriteTrueSkill, Reported, InviteAccepted, SignInRefused, Crashed, BugReport
    }

    [NativeEnum("PLAYLOG_")]
    public enum PrivilegeSetting
    {
        Blocked, FriendsOnly, Everyone
    }

    [NativeEnum("PLAYLOG_ZONE_")]
    public enum GamerZone
    {
        Unknown, Recreation, Pro, Family, Underground
    }

    [NativeEnum("PLAYLOG_PRESENCE_")]
    public enum PresenceMode
    {
        None, SinglePlayer, Multiplayer, LocalCoOp, LocalVersus, OnlineCoOp, OnlineVersus,
        VersusComputer, Stage, Level, CoOpStage, CoOpLevel, ArcadeMode, CampaignMode, ChallengeMode,
        ExplorationMode, PracticeMode, PuzzleMode, ScenarioMode, StoryMode, SurvivalMode,
        TutorialMode, DifficultyEasy, DifficultyMedium, DifficultyHard, DifficultyExtreme, Score,
        VersusScore, Winning, Losing, ScoreIsTied, Outnumbered, OnARoll, InCombat, BattlingBoss,
        TimeAttack, TryingForRecord, FreePlay, WastingTime, StuckOnAHardBit, NearlyFinished,
        LookingForGames, WaitingForPlayers, WaitingInLobby, SettingUpMatch, PlayingWithFriends,
        AtMenu, StartingGame, Paused, GameOver, WonTheGame, ConfiguringSettings, CustomizingPlayer,
        EditingLevel, InGameStore, WatchingCutscene, WatchingCredits, PlayingMinigame, FoundSecret,
        CornflowerBlue
    }

    [NativeEnum("PLAYLOG_SCOPE_")]
    public enum Scope
    {
        Everyone, SignedIn, List, Friends
    }

    [NativeEnum("PLAYLOG_PROOF_")]
    public enum Proof
    {
        None, Pending, Proven
    }

    [NativeEnum("PLAYLOG_ICON_")]
    public enum Icon
    {
        None, Error, Warning, Alert
    }

    [NativeEnum("PLAYLOG_")]
    public enum ToastPosition
    {
        TopLeft, TopCenter, TopRight, CenterLeft, Center, CenterRight, BottomLeft, BottomCenter,
        BottomRight
    }

    [Flags, NativeEnum("PLAYLOG_")]
    public enum GuideSwitches
    {
        None = 0,
        NoGuideButton = 1 << 0,
        NoSounds = 1 << 1,
        ReducedMotion = 1 << 2,
        NoReportPrompt = 1 << 3
    }

    [NativeEnum("PLAYLOG_DEVICE_")]
    public enum Device
    {
        Keyboard, Mouse, Pad, Touch
    }

    [NativeEnum("PLAYLOG_")]
    public enum Key
    {
        KeyOther, KeyUp, KeyDown, KeyLeft, KeyRight, KeyEnter, KeyEscape, KeySpace, KeyTab,
        KeyBackspace, KeyDelete, KeyHome, KeyEnd, KeyPageUp, KeyPageDown, KeyV, PadUp = 20, PadDown,
        PadLeft, PadRight, PadA, PadB, PadX, PadY, PadLeftShoulder, PadRightShoulder,
        PadLeftTrigger, PadRightTrigger, PadStart, PadBack, PadGuide, PadLeftStick,
        PointerPrimary = 40, PointerSecondary
    }

    [NativeEnum("PLAYLOG_INPUT_")]
    public enum InputKind
    {
        Press, Release, Text, Move, Scroll, Composition
    }

    [Flags, NativeEnum("PLAYLOG_FRIEND_")]
    public enum FriendFlags
    {
        None = 0,
        Accepted = 1 << 0,
        RequestSent = 1 << 1,
        RequestReceived = 1 << 2,
        Online = 1 << 3,
        Away = 1 << 4,
        Busy = 1 << 5,
        HasVoice = 1 << 6,
        Joinable = 1 << 7,
        InviteReceived = 1 << 8,
        InviteSent = 1 << 9,
        InviteAccepted = 1 << 10,
        InviteRejected = 1 << 11,
        Playing = 1 << 12,
        LeadsParty = 1 << 13
    }

    [NativeEnum("PLAYLOG_")]
    public enum SocialAction
    {
        AddFriend, RemoveFriend, Block, Unblock, Prefer, Avoid, ClearReview, MarkRead,
        DeleteMessage, InviteToParty, JoinParty, DeclineParty, LeaveParty, SetStatus, SetZone,
        SetDisplayName
    }

    [NativeEnum("PLAYLOG_")]
    public enum BundleStart
    {
        FromStart, FromCheckpoint
    }

    [NativeEnum("PLAYLOG_AVATAR_")]
    public enum AvatarFrame
    {
        Rounded, Square, Circle, CutOut
    }
}
