# yaml-language-server: $schema=asharena.schema.json

maps:
  # `asharena show map pasture --content FOLDER --image pasture.png` draws it from above.
  pasture:
    name: High Pasture
    size: [1600, 1920]  # [0, 0] is the south-west corner; x runs east and y north
    palette: highland
    mirror: true        # everything gets a twin, turned about the centre: write one half, and the map is fair
    bumps: {height: 6}
    hills:
      - {at: [280, 640], radius: 300, height: 60}
    paint:
      - {look: road, points: [[800, 0], [800, 1920]], width: 110}
    walls:
      - {points: [[560, 700], [730, 700]], height: 38}    # 38 is low cover
      - {points: [[900, 560], [1120, 560], [1160, 640]], height: 38}
    props:              # `asharena show prop` lists them
      - {prop: hut, at: [800, 960]}
      - {prop: haystack, at: [1240, 860]}
    clearings:          # keeps scatter away from where the soldiers start
      - {at: [800, 180], radius: 260}
    scatter:
      - {props: [oak, rock, bush], count: 8, seed: 1, at: [800, 480], size: [1600, 960]}
