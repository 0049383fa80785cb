// Each has the numbers of its counterpart in the plain layer.
namespace Microsoft.Xna.Framework.GamerServices
{
    public enum ControllerSensitivity { Low, Medium, High }

    public enum GameDifficulty { Easy, Normal, Hard }

    public enum GamerPrivilegeSetting { Blocked, FriendsOnly, Everyone }

    public enum GamerZone { Unknown, Recreation, Pro, Family, Underground }

    public enum LeaderboardKey
    {
        BestScoreLifeTime, BestScoreRecent, BestTimeLifeTime, BestTimeRecent
    }

    public enum LeaderboardOutcome { None, Win, Loss, Tie }

    public enum MessageBoxIcon { None, Error, Warning, Alert }

    public enum NotificationPosition
    {
        TopLeft, TopCenter, TopRight,
        CenterLeft, Center, CenterRight,
        BottomLeft, BottomCenter, BottomRight
    }

    public enum RacingCameraAngle { Back, Front, Inside }

    public enum GamerPresenceMode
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
}
