using System;

namespace Visc;

/// <summary>A generated level of a mesh.</summary>
public readonly unsafe ref struct MeshLevel
{
    internal MeshLevel(visc_mesh_level raw)
        : this(raw, new ReadOnlySpan<int>(raw.indices, raw.indices == null ? 0 : 3 * (int)raw.triangle_count)) { }

    internal MeshLevel(visc_mesh_level raw, ReadOnlySpan<int> indices)
    {
        Indices = indices;
        (Mesh, User, Level, Error, Miss) = (raw.mesh, raw.user, (int)raw.level, raw.error, raw.miss);
    }

    /// <summary>Three for each triangle, into the mesh's vertices. Empty in a request.</summary>
    public ReadOnlySpan<int> Indices { get; }
    public Id Mesh { get; }
    /// <summary>The mesh's.</summary>
    public ulong User { get; }
    public int Level { get; }
    /// <summary>How far the surface moved, in the mesh's units.</summary>
    public float Error { get; }
    public Miss Miss { get; }
}

/// <summary>A list of generated levels, for `foreach`.</summary>
public unsafe ref struct MeshLevels
{
    private readonly ReadOnlySpan<visc_mesh_level> levels;
    private int visited;

    internal MeshLevels(visc_mesh_level* first, uint count) => levels = new(first, (int)count);

    public readonly int Length => levels.Length;
    public readonly MeshLevel Current => this[visited - 1];
    public readonly MeshLevel this[int index] => new(levels[index]);

    public readonly MeshLevels GetEnumerator() => this;
    public bool MoveNext() => ++visited <= Length;
}

/// <summary>
/// A cull's lists. They lie in the camera's memory, so finish with a span before the camera is culled
/// again, disposed or dropped. Asking an out-of-date frame for one throws.
/// </summary>
public readonly unsafe struct Frame
{
    private readonly visc_frame raw;
    private readonly Camera? camera;
    private readonly long generation, removedMeshes;

    internal Frame(Camera camera, in visc_frame raw)
    {
        if (raw.draw_stride != sizeof(Draw) || raw.level_stride != sizeof(visc_mesh_level))
            throw new ViscException(Status.Unsupported, "the library's lists have another layout than this package's");
        (this.camera, this.raw) = (camera, raw);
        (generation, removedMeshes) = (camera.Generation, camera.Scene.RemovedMeshes);
    }

    /// <summary>In no promised order.</summary>
    public ReadOnlySpan<Draw> Draws => new(Current().draws, (int)raw.draw_count);

    /// <summary>Generated levels that no frame has listed before. Read them before removing a mesh.</summary>
    public MeshLevels Uploads => new(Current(needsMeshes: raw.upload_count > 0).uploads, raw.upload_count);

    /// <summary>Deferred levels that this frame wanted, and drew finer instead.</summary>
    public MeshLevels Requests => new(Current().requests, raw.request_count);

    private visc_frame Current(bool needsMeshes = false)
    {
        if (camera == null) return default;
        if (camera.Generation != generation || (needsMeshes && camera.Scene.RemovedMeshes != removedMeshes))
            throw new InvalidOperationException("The frame is out of date.");
        return raw;
    }
}
