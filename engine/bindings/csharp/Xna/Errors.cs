using System;
using System.IO;
using Microsoft.Xna.Framework.GamerServices;

namespace Playlog.Xna
{
    internal static class Errors
    {
        /// <summary>Gives the exception that XNA throws for this failure.</summary>
        public static Exception Translate(PlaylogException error)
        {
            string message = error.Message;
            switch (error.Result)
            {
                case Result.InvalidArgument:
                case Result.InvalidGamertag:
                case Result.LimitExceeded:
                case Result.NotFound:
                    return new ArgumentException(message, error);
                case Result.OutOfRange:
                case Result.Overflow:
                    return new ArgumentOutOfRangeException(message, error);
                case Result.NoMemory:
                    return new OutOfMemoryException(message, error);
                case Result.SignedOut:
                    return new ObjectDisposedException(message, error);
                case Result.NotSupported:
                    return new NotSupportedException(message, error);
                case Result.NoPrivilege:
                    return new GamerPrivilegeException(message, error);
                case Result.NotAvailable:
                case Result.UnknownAchievement:
                    return new GamerServicesNotAvailableException(message, error);
                case Result.GuideVisible:
                    return new GuideAlreadyVisibleException(
                        message.Replace("playlog_guide_is_visible", "Guide.IsVisible"), error);
                case Result.Storage:
                case Result.Damaged:
                    return new IOException(message, error);
                case Result.UpdateRequired:
                    return new GameUpdateRequiredException(message, error);
                case Result.Network:
                    return new NetworkNotAvailableException(message, error);
                case Result.RateLimited:
                    return new NetworkException(message, error);
                default:
                    return new InvalidOperationException(message, error);
            }
        }

        /// <summary>The result behind a translated exception, or Ok for any other.</summary>
        public static Result ResultOf(Exception error) =>
            (error.InnerException as PlaylogException)?.Result ?? Result.Ok;

        public static T NotNull<T>(T value, string name) where T : class
        {
            if (value == null) throw new ArgumentNullException(name);
            return value;
        }

        public static void CheckNotDisposed(object it, bool isDisposed)
        {
            if (isDisposed) throw new ObjectDisposedException(it.GetType().Name);
        }
    }
}
