using System;

namespace Playlog
{
    /// <summary>A call has failed. The message names the cause.</summary>
    public sealed class PlaylogException : Exception
    {
        internal PlaylogException(Result result, string message) : base(message)
        {
            Result = result;
        }

        internal unsafe PlaylogException(playlog_error* error)
            : this(error->result, Native.Text(error->message))
        {
        }

        public Result Result { get; }
    }
}
