namespace Microsoft.Xna.Framework.GamerServices
{
    public enum AvatarRendererState { Loading, Ready, Unavailable }

    public enum AvatarAnimationPreset
    {
        Stand0, Stand1, Stand2, Stand3, Stand4, Stand5, Stand6, Stand7, Clap, Wave, Celebrate,
        FemaleIdleCheckNails, FemaleIdleLookAround, FemaleIdleShiftWeight, FemaleIdleFixShoe,
        FemaleAngry, FemaleConfused, FemaleLaugh, FemaleCry, FemaleShocked, FemaleYawn,
        MaleIdleLookAround, MaleIdleStretch, MaleIdleShiftWeight, MaleIdleCheckHand,
        MaleAngry, MaleConfused, MaleLaugh, MaleCry, MaleSurprised, MaleYawn
    }

    public enum AvatarEye
    {
        Neutral, Sad, Angry, Confused, Laughing, Shocked, Happy, Yawning, Sleeping,
        LookUp, LookDown, LookLeft, LookRight, Blink
    }

    public enum AvatarEyebrow { Neutral, Sad, Angry, Confused, Raised }

    public enum AvatarMouth
    {
        Neutral, Sad, Angry, Confused, Laughing, Shocked, Happy,
        PhoneticO, PhoneticAi, PhoneticEe, PhoneticFv, PhoneticW, PhoneticL, PhoneticDth
    }

    public enum AvatarBone
    {
        Root = 0, BackLower = 1, HipLeft = 2, HipRight = 3, BackUpper = 5, KneeLeft = 6,
        KneeRight = 8, AnkleLeft = 11, CollarLeft = 12, Neck = 14, AnkleRight = 15,
        CollarRight = 16, Head = 19, ShoulderLeft = 20, ToeLeft = 21, ShoulderRight = 22,
        ToeRight = 23, ElbowLeft = 25, ElbowRight = 28, WristLeft = 33, WristRight = 36,
        FingerIndexLeft, FingerMiddleLeft, FingerRingLeft, FingerSmallLeft, PropLeft, SpecialLeft,
        FingerThumbLeft,
        FingerIndexRight, FingerMiddleRight, FingerRingRight, FingerSmallRight, PropRight,
        SpecialRight, FingerThumbRight,
        FingerIndex2Left, FingerMiddle2Left, FingerRing2Left, FingerSmall2Left, FingerThumb2Left,
        FingerIndex2Right, FingerMiddle2Right, FingerRing2Right, FingerSmall2Right,
        FingerThumb2Right,
        FingerIndex3Left, FingerMiddle3Left, FingerRing3Left, FingerSmall3Left, FingerThumb3Left,
        FingerIndex3Right, FingerMiddle3Right, FingerRing3Right, FingerSmall3Right,
        FingerThumb3Right
    }
}
