using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    /// <summary>One native call. It holds the client's lock, and its arguments' memory.</summary>
    internal unsafe struct Call : IDisposable
    {
        readonly Client owner;

        public Call(Client owner)
        {
            this.owner = owner;
        }

        public IntPtr Client => owner.Handle;

        /// <summary>With Operation.Done, these are the last arguments of a begin call.</summary>
        public IntPtr User => owner.User;
        public ulong* Id => owner.BegunId;

        public byte* Text([AllowNull] string text) => owner.Scratch.Text(text);
        public byte** Texts(IReadOnlyList<string> texts) => owner.Scratch.Texts(texts);
        public void* Allocate(int size) => owner.Scratch.Allocate(size);

        /// <summary>Throws the client's last error, unless the call has succeeded.</summary>
        public void Check(Result result)
        {
            if (result != Result.Ok) throw owner.Translate(owner.LastError(result));
        }

        /// <summary>Checks a begin call. `read` copies its outcome, inside the callback.</summary>
        public Operation<T> Begun<T>(Result result, Operation<T>.Reader read, WaitsFor waitsFor)
        {
            Check(result);
            var operation = new Operation<T>(owner, *Id, read, waitsFor);
            owner.Operations.Add(*Id, operation);
            return operation;
        }

        /// <summary>Does so for a call that asks the server, if there is one.</summary>
        public Operation<T> Begun<T>(Result result, Operation<T>.Reader read) =>
            Begun(result, read, owner.HasService ? WaitsFor.Network : WaitsFor.Disk);

        /// <summary>Does so for a call that gives nothing.</summary>
        public Operation Begun(Result result) => Begun(result, it => true);

        public void Dispose() => owner.Leave();
    }
}
