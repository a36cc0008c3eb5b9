# Plays a course from `gravlab export` in Godot 3, and records the trace that `gravlab score` reads.
#
# Put this on a Spatial in a project that holds the exported files. Replace `move` with your own
# controller. Godot's axes are gravlab's, so the trace needs no options.
extends Spatial

var course: Dictionary
var inputs: Array
var has_thrust: bool
var hero := KinematicBody.new()
var velocity: Vector3
# By name: each body's node, and the poses of those that move, one for each tick.
var bodies := {}
var paths := {}
var trace := File.new()
var tick := 0
var passed := 0

# The stand-in controller's.
var was_jumping := false


func _ready() -> void:
	var file := File.new()
	file.open("res://course.json", File.READ)
	course = parse_json(file.get_as_text())
	if not can_play():
		printerr("record.gd plays no loose props, other characters, cameras, feel or pilot's jumps")
		set_physics_process(false)
		get_tree().quit(2)
		return
	Engine.iterations_per_second = course.tick_rate
	inputs = rows("res://inputs.csv")
	has_thrust = inputs.pop_front()[-1] == "thrust"

	var nodes: Array = load("res://level.glb").instance().get_children()
	for index in course.bodies.size():
		add_body(course.bodies[index], nodes[index].mesh)
	for row in rows("res://motion.csv").slice(1, -1) if paths else []:
		var numbers := []
		for index in range(2, 9):
			numbers.append(float(row[index]))
		paths[row[0]].append(pose({position = numbers, rotation = numbers.slice(3, 6)}))

	var collider := CollisionShape.new()
	collider.shape = CapsuleShape.new()
	collider.shape.radius = course.character.radius
	collider.shape.height = course.character.height - 2 * course.character.radius
	collider.rotate_x(PI / 2)  # Godot 3's capsule lies along Z.
	hero.add_child(collider)
	hero.transform = pose(course.start)
	velocity = vector(course.start_velocity)
	add_child(hero)

	trace.open("res://trace.csv", File.WRITE)
	trace.store_line("time,x,y,z,qx,qy,qz,qw")
	record()


func _physics_process(_delta: float) -> void:
	if tick == course.ticks:
		trace.close()
		set_physics_process(false)
		get_tree().quit()
		return
	for removal in course.removals:
		if removal.tick == tick:
			remove_child(bodies[removal.body])
	for event in course.events:
		if event.tick == tick:
			undergo(event)

	var row: PoolStringArray = inputs[tick]  # tick, time, walk_right, walk_forward, turn, jump
	var walk := Vector3(float(row[2]), 0, -float(row[3]))
	var turn := deg2rad(float(row[4]))
	var heading := pilot()
	if heading and not course.character.plane:
		turn += atan2(-heading.x, -heading.z) * course.pilot.gain
	walk += heading
	var thrust := float(row[-1]) if has_thrust else 0.0
	move(walk / max(walk.length(), 1), turn, row[5] == "1", thrust, 1.0 / course.tick_rate)

	tick += 1
	for body in paths:
		bodies[body].transform = paths[body][tick]
	record()


func can_play() -> bool:
	for body in course.bodies:
		if body.trace_columns:
			return false
	for checkpoint in course.checkpoints:
		if checkpoint.jump:
			return false
	return not course.camera and not course.character.get("feel")


func add_body(body: Dictionary, mesh: Mesh) -> void:
	var collider := CollisionShape.new()
	if body.shape.kind == "sphere" and not body.hollow:
		collider.shape = SphereShape.new()
		collider.shape.radius = body.shape.radius
	elif body.shape.kind == "box" and not body.hollow and body.shape["round"] == 0:
		collider.shape = BoxShape.new()
		collider.shape.extents = vector(body.shape["size"]) / 2
	else:
		collider.shape = mesh.create_trimesh_shape()
	var node: PhysicsBody = KinematicBody.new() if body.moves else StaticBody.new()
	node.add_child(collider)
	node.transform = pose(body.start)
	add_child(node)
	bodies[body.name] = node
	if body.moves:
		paths[body.name] = []


func undergo(event: Dictionary) -> void:
	if event.has("teleport"):
		hero.transform = pose(event.teleport)
		velocity = vector(event.velocity)
	else:
		velocity = ground_velocity() + hero.transform.basis * vector(event.launch)


# The unit direction of the next checkpoint in the hero's frame, or zero.
func pilot() -> Vector3:
	if course.pilot_from == null or tick / course.tick_rate < course.pilot_from:
		return Vector3.ZERO
	while passed < course.checkpoints.size():
		var checkpoint: Dictionary = course.checkpoints[passed]
		var target := hero.to_local(bodies[checkpoint.on].to_global(vector(checkpoint.local)))
		if target.length() > checkpoint.within:
			return Vector3(target.x, 0, target.z).normalized()
		passed += 1
	return Vector3.ZERO


# The name of the planet whose centre is nearest.
func nearest_planet() -> String:
	var nearest := ""
	var least := INF
	for body in course.bodies:
		var distance := hero.translation.distance_to(bodies[body.name].translation)
		if body.planet and bodies[body.name].is_inside_tree() and distance < least:
			nearest = body.name
			least = distance
	return nearest


# How that planet moves in this tick.
func carrying() -> Transform:
	var path: Array = paths.get(nearest_planet(), [])
	return path[tick + 1] * path[tick].inverse() if path else Transform()


func ground_velocity() -> Vector3:
	return (carrying() * hero.translation - hero.translation) * course.tick_rate


func record() -> void:
	var at := hero.translation
	var turn := hero.transform.basis.get_rotation_quat()
	var numbers := [tick / course.tick_rate, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]
	trace.store_line("%.6f,%.6f,%.6f,%.6f,%.7f,%.7f,%.7f,%.7f" % numbers)


func rows(path: String) -> Array:
	var file := File.new()
	file.open(path, File.READ)
	var found := []
	while file.get_position() < file.get_len():
		found.append(file.get_csv_line())
	return found


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func pose(written: Dictionary) -> Transform:
	var turn: Array = written.rotation
	return Transform(Basis(Quat(turn[0], turn[1], turn[2], turn[3])), vector(written.position))


# A stand-in: it falls toward the nearest planet's centre, and goes with that planet.
func move(walk: Vector3, turn: float, jump: bool, thrust: float, delta: float) -> void:
	var up: Vector3 = (hero.translation - bodies[nearest_planet()].translation).normalized()
	var frame := hero.transform.basis
	var axis := frame.y.cross(up)
	if axis.length() > 1e-7:
		frame = frame.rotated(axis.normalized(), atan2(axis.length(), frame.y.dot(up)))
	frame = frame.rotated(up, turn * delta).orthonormalized()
	hero.transform.basis = frame

	var gravity: float = course.character.gravity
	var rise := (velocity - ground_velocity()).dot(up)
	if rise < 0.1 and hero.test_move(hero.transform, up * -0.02):
		rise = course.jump.take_off if jump and not was_jumping else 0.0
	was_jumping = jump
	rise += (thrust - gravity) * delta
	var hit := hero.move_and_collide(frame * walk * course.character.speed * delta)
	if hit:
		hero.move_and_collide(hit.remainder.slide(hit.normal))
	hero.move_and_collide(up * rise * delta)

	var carried := carrying()
	hero.transform = carried * hero.transform
	velocity = carried.basis * (ground_velocity() + up * rise)
