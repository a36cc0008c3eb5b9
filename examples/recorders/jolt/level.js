// The course's bodies in Jolt, tick by tick.
import { MathUtils, Vector3 } from "three";
import { readPose } from "./geometry.js";
import { pullAt } from "./gravity.js";
import { surfaceOf } from "./nearest.js";
import { FIXED, MOVING, poseOf } from "./physics.js";
import { colliderOf } from "./shapes.js";

/** @import { Body } from "./course.d.ts" */

class Piece {
  isRemoved = false;

  /** @param {import("./physics.js").Physics} physics @param {Body} body @param {import("three").BufferGeometry} mesh */
  constructor(physics, body, mesh) {
    const { Jolt } = physics;
    this.body = body;
    this.pose = readPose(body.start);
    this.surface = surfaceOf(body.shape, mesh);

    const isFixed = !body.moves && body.mass === null;
    const motion = body.moves ? Jolt.EMotionType_Kinematic : Jolt.EMotionType_Dynamic;
    const settings = new Jolt.BodyCreationSettings(
      colliderOf(physics, body, mesh),
      physics.point(this.pose.position),
      physics.quat(this.pose.rotation),
      isFixed ? Jolt.EMotionType_Static : motion,
      isFixed ? FIXED : MOVING,
    );
    // Jolt takes the geometric mean of two frictions, so 0.5 on both sides is 0.5.
    settings.mFriction = body.friction ?? 0.5;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = false;
    settings.mLinearVelocity = physics.vec(new Vector3(...body.start_velocity));
    settings.mAngularVelocity = physics.vec(new Vector3(...body.start_spin).multiplyScalar(MathUtils.DEG2RAD));
    if (body.mass === null) {
      // A mesh has no mass of its own, and Jolt wants one even of a kinematic body.
      settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_MassAndInertiaProvided;
      settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(physics.vec(new Vector3(1, 1, 1)), 1);
    } else {
      settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
      settings.mMassPropertiesOverride.mMass = body.mass;
    }
    this.own = physics.bodies.CreateBody(physics.brief(settings));
    physics.bodies.AddBody(this.own.GetID(), Jolt.EActivation_Activate);
  }
}

export class Level {
  tick = 0;

  /** @param {import("./physics.js").Physics} physics @param {import("./export.js").Export} exported */
  constructor(physics, { course, paths, meshes }) {
    this.physics = physics;
    this.course = course;
    this.paths = paths;
    this.dt = 1 / course.tick_rate;
    const pieces = course.bodies.flatMap((body, index) => (body.npc ? [] : new Piece(physics, body, meshes[index])));
    this.pieces = new Map(pieces.map((piece) => [piece.body.name, piece]));
    this.ids = new Map(pieces.map((piece) => [piece.own.GetID().GetIndexAndSequenceNumber(), piece]));
    physics.system.OptimizeBroadPhase();
  }

  get time() {
    return this.tick / this.course.tick_rate;
  }

  /** @param {string} name */
  named(name) {
    const piece = this.pieces.get(name);
    if (!piece) throw new Error(`no body is called \`${name}\``);
    return piece;
  }

  /** Undefined for another character, or for nothing. @param {import("jolt-physics").default.BodyID} id */
  withId(id) {
    return this.ids.get(id.GetIndexAndSequenceNumber());
  }

  /** Before the characters move, so that they see this tick's velocities. */
  prepare() {
    const { physics, course } = this;
    for (const removal of course.removals.filter(({ tick }) => tick === this.tick)) {
      const piece = this.named(removal.body);
      piece.isRemoved = true;
      physics.bodies.RemoveBody(piece.own.GetID());
    }
    for (const { body, own, pose, isRemoved } of this.pieces.values()) {
      if (isRemoved) continue;
      const next = this.paths.get(body.name)?.[this.tick + 1];
      if (next) own.MoveKinematic(physics.point(next.position), physics.quat(next.rotation), this.dt);
      const pull = body.mass && pullAt(this, pose.position);
      if (body.mass && pull) {
        own.AddForce(physics.vec(pull.down.multiplyScalar(body.mass * course.character.gravity * pull.field.strength)));
      }
    }
  }

  step() {
    this.physics.world.Step(this.dt, Math.ceil(60 * this.dt - 1e-6));
    for (const piece of this.pieces.values()) if (!piece.own.IsStatic()) piece.pose = poseOf(piece.own);
    this.physics.forget();
    this.tick += 1;
  }
}
