using System;
using System.Runtime.Serialization;

namespace Microsoft.Xna.Framework.GamerServices
{
    [Serializable]
    public class GamerPrivilegeException : Exception
    {
        public GamerPrivilegeException() { }
        public GamerPrivilegeException(string message) : base(message) { }

        public GamerPrivilegeException(string message, Exception innerException)
            : base(message, innerException) { }

        protected GamerPrivilegeException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }

    [Serializable]
    public class GamerServicesNotAvailableException : Exception
    {
        public GamerServicesNotAvailableException() { }
        public GamerServicesNotAvailableException(string message) : base(message) { }

        public GamerServicesNotAvailableException(string message, Exception innerException)
            : base(message, innerException) { }

        protected GamerServicesNotAvailableException(
            SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }

    [Serializable]
    public class GuideAlreadyVisibleException : Exception
    {
        public GuideAlreadyVisibleException() { }
        public GuideAlreadyVisibleException(string message) : base(message) { }

        public GuideAlreadyVisibleException(string message, Exception innerException)
            : base(message, innerException) { }

        protected GuideAlreadyVisibleException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }

    [Serializable]
    public class GameUpdateRequiredException : Exception
    {
        public GameUpdateRequiredException() { }
        public GameUpdateRequiredException(string message) : base(message) { }

        public GameUpdateRequiredException(string message, Exception innerException)
            : base(message, innerException) { }

        protected GameUpdateRequiredException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }

    [Serializable]
    public class NetworkException : Exception
    {
        public NetworkException() { }
        public NetworkException(string message) : base(message) { }

        public NetworkException(string message, Exception innerException)
            : base(message, innerException) { }

        protected NetworkException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }

    [Serializable]
    public class NetworkNotAvailableException : NetworkException
    {
        public NetworkNotAvailableException() { }
        public NetworkNotAvailableException(string message) : base(message) { }

        public NetworkNotAvailableException(string message, Exception innerException)
            : base(message, innerException) { }

        protected NetworkNotAvailableException(SerializationInfo info, StreamingContext context)
            : base(info, context) { }
    }
}
