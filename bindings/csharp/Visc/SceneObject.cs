using System;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Visc;

/// <summary>With neither a mesh nor a box, an object only holds others. Make it with `new`, not `default`.</summary>
public unsafe struct SceneObject
{
    public string? Name;
    /// <summary>HasBox follows <see cref="Box"/>, whatever is given here.</summary>
    public ObjectFlags Flags;
    /// <summary>Returned in the lists.</summary>
    public ulong User;
    public Id Parent;
    /// <summary>When adding: the index of an earlier object of the batch, in place of <see cref="Parent"/>.</summary>
    public int? BatchParent;
    public Id Mesh;
    /// <summary>A mesh that occludes for it, and lies inside every level and pose.</summary>
    public Id StandIn;
    /// <summary>To its parent's space, or the world's.</summary>
    public Matrix4x4 Transform;
    /// <summary>In its own space, in place of its mesh's box.</summary>
    public Box? Box;
    /// <summary>A camera sees it if their masks share a bit.</summary>
    public uint Layers;
    public OccluderMode OccluderMode;
    public ShadowMode ShadowMode;
    /// <summary>In a group of children: a level, Lod.Auto to go by name, or Lod.None to ignore the name.</summary>
    public int Level;
    /// <summary>What the statistics count when it has no mesh.</summary>
    public uint TriangleCount;

    private readonly uint size;

    public SceneObject() : this(Defaults()) { }

    internal SceneObject(in visc_object raw)
    {
        size = raw.size;
        Name = raw.name == null ? null : Library.Text(raw.name);
        Flags = raw.flags & ~ObjectFlags.HasBox;
        (User, Parent, Mesh, StandIn) = (raw.user, raw.parent, raw.mesh, raw.stand_in);
        Transform = raw.transform;
        Box = (raw.flags & ObjectFlags.HasBox) != 0 ? raw.box : null;
        (Layers, OccluderMode, ShadowMode) = (raw.layers, raw.occluder_mode, raw.shadow_mode);
        (Level, TriangleCount) = (raw.level, raw.triangle_count);
    }

    internal static visc_object Defaults()
    {
        visc_object raw;
        Native.visc_object_init(&raw, (uint)sizeof(visc_object));
        return raw;
    }

    /// <summary>The bytes that <see cref="ToRaw"/> needs for the name.</summary>
    internal readonly int NameBytes => Name == null ? 0 : Encoding.UTF8.GetByteCount(Name) + 1;

    internal readonly visc_object ToRaw(byte* name, int nameBytes)
    {
        if (size == 0)
            throw new ArgumentException("A SceneObject must be made with new: a default one has no transform.");
        if (BatchParent < 0) throw new ArgumentException($"BatchParent is {BatchParent}, which is no index.");
        if (Name != null)
        {
            if (Name.Contains('\0')) throw new ArgumentException("A name cannot hold a zero character.");
            name[Encoding.UTF8.GetBytes(Name, new Span<byte>(name, nameBytes - 1))] = 0;
        }
        return new visc_object
        {
            size = size,
            flags = Box.HasValue ? Flags | ObjectFlags.HasBox : Flags & ~ObjectFlags.HasBox,
            name = Name == null ? null : name,
            user = User,
            parent = Parent,
            mesh = Mesh,
            stand_in = StandIn,
            transform = Transform,
            box = Box.GetValueOrDefault(),
            layers = Layers,
            occluder_mode = OccluderMode,
            shadow_mode = ShadowMode,
            level = Level,
            triangle_count = TriangleCount,
            batch_parent = (uint?)BatchParent + 1 ?? 0,
        };
    }
}

/// <summary>Objects as C reads them, in native memory, so that spawning makes no garbage.</summary>
internal readonly unsafe struct ObjectBuffer : IDisposable
{
    public ObjectBuffer(ReadOnlySpan<SceneObject> objects)
    {
        long bytes = (long)objects.Length * Stride;
        foreach (ref readonly var each in objects) bytes += each.NameBytes;
        First = (visc_object*)Marshal.AllocHGlobal((IntPtr)bytes);
        try
        {
            byte* name = (byte*)(First + objects.Length);
            for (int i = 0; i < objects.Length; i++)
            {
                int length = objects[i].NameBytes;
                First[i] = objects[i].ToRaw(name, length);
                name += length;
            }
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    public static uint Stride => (uint)sizeof(visc_object);

    public visc_object* First { get; }

    public void Dispose() => Marshal.FreeHGlobal((IntPtr)First);
}
